// What the store's receiver needs. It has its own entry, so that nothing else loads the HTTP server.
export {
  bodyUnits,
  compareMoments,
  countOfItems,
  identityOf,
  type Moment,
  momentOf,
  otel,
  type Route,
  routeOf,
} from '@memscribe/adapter-otel';
export {
  type Export,
  type OtlpServer,
  type Rejection,
  RequestError,
  type ServerOptions,
  serveOtlp,
} from '@memscribe/sources/otlp';
