export { otel, requestUnits } from '@memscribe/adapter-otel';
