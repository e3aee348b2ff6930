// The answers of OTLP/HTTP. Each is in the encoding of its request.
import type { ServerResponse } from 'node:http';

export type Encoding = 'json' | 'protobuf';

export const MEDIA_TYPES = { json: 'application/json', protobuf: 'application/x-protobuf' } as const;

/** Each path, with the name that its answer has for the count of what was rejected. */
export const REJECTED_FIELDS: ReadonlyMap<string, string> = new Map([
  ['/v1/logs', 'rejectedLogRecords'],
  ['/v1/traces', 'rejectedSpans'],
  ['/v1/metrics', 'rejectedDataPoints'],
]);

const HEADERS_BY_STATUS: Record<number, Record<string, string>> = {
  401: { 'www-authenticate': 'Bearer' },
  405: { allow: 'POST' },
  503: { 'retry-after': '1' },
};

/** A request is refused. Its sender tries again after a 503, and after no other status that is given here. */
export class RequestError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** The part of a request that was not taken, and will not be if it is sent again. */
export interface Rejection {
  count: number;
  message: string;
}

export function replySuccess(
  response: ServerResponse,
  encoding: Encoding,
  path: string,
  rejection: Rejection | null,
): void {
  if (!rejection) {
    reply(response, 200, encoding, {}, []);
    return;
  }
  const { count, message } = rejection;
  const partialSuccess = { [REJECTED_FIELDS.get(path) ?? '']: String(count), errorMessage: message };
  reply(
    response,
    200,
    encoding,
    { partialSuccess },
    bytesField(1, [1 << 3, ...varint(count), ...textField(2, message)]),
  );
}

/** The body is a `google.rpc.Status`. */
export function replyFailure(response: ServerResponse, encoding: Encoding, { status, message }: RequestError): void {
  reply(response, status, encoding, { message }, textField(2, message));
}

function reply(response: ServerResponse, status: number, encoding: Encoding, json: object, protobuf: number[]): void {
  const body = encoding === 'json' ? Buffer.from(JSON.stringify(json)) : Buffer.from(protobuf);
  const headers = { 'content-type': MEDIA_TYPES[encoding], 'content-length': body.length };
  response.writeHead(status, { ...headers, ...HEADERS_BY_STATUS[status] }).end(body);
}

const varint = (value: number): number[] => (value < 128 ? [value] : [(value & 127) | 128, ...varint(value >>> 7)]);
const bytesField = (number: number, bytes: number[]): number[] => [
  (number << 3) | 2,
  ...varint(bytes.length),
  ...bytes,
];
const textField = (number: number, text: string): number[] => bytesField(number, [...Buffer.from(text)]);
