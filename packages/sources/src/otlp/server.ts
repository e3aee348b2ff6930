// OTLP/HTTP, up to the bytes of a request's body.
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Bodies } from './bodies.ts';
import { checkAddress, checkSender } from './guards.ts';
import {
  type Encoding,
  MEDIA_TYPES,
  REJECTED_FIELDS,
  type Rejection,
  RequestError,
  replyFailure,
  replySuccess,
} from './replies.ts';

export { type Rejection, RequestError };

export interface Export {
  body: Uint8Array;
  encoding: Encoding;
}

export interface ServerOptions {
  /** Default `127.0.0.1`. Any but a loopback address needs `token`. */
  host?: string | undefined;
  /** Default 4318, and 0 for any that is free. */
  port?: number | undefined;
  token?: string | undefined;
  /** Hears why a request, or a part of one, was not taken. */
  onProblem?: ((message: string) => void) | undefined;
}

export interface OtlpServer {
  url: string;
  /** Finishes the request that is being taken. The senders of the others try again. */
  close(): Promise<void>;
}

const MOST_CONNECTIONS = 512;
const TIMEOUTS = { headersTimeout: 10_000, requestTimeout: 30_000, connectionsCheckingInterval: 5000 };

/** `take` gets one request at a time, and the answer waits for it. Any failure of it but a `RequestError` is a 503. */
export async function serveOtlp(
  { host = '127.0.0.1', port = 4318, token, onProblem }: ServerOptions,
  take: (request: Export) => Promise<Rejection | null>,
): Promise<OtlpServer> {
  const { address } = await lookup(host);
  checkAddress(address, token);
  const bodies = new Bodies();
  let last: Promise<unknown> = Promise.resolve();
  let isClosing = false;

  function inTurn(open: () => Buffer, encoding: Encoding): Promise<Rejection | null> {
    const result = last.then(() => {
      if (isClosing) throw new RequestError(503, 'the receiver is stopping');
      return take({ body: open(), encoding });
    });
    // Answers go out, and signals come in, between one request and the next.
    last = result.catch(() => {}).then(() => nextTurn());
    return result;
  }

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const encoding = encodingOf(request);
    const [path = ''] = (request.url ?? '').split('?');
    try {
      checkSender(request.headers, token);
      if (!REJECTED_FIELDS.has(path))
        throw new RequestError(404, `the paths are ${[...REJECTED_FIELDS.keys()].join(', ')}`);
      if (request.method !== 'POST') throw new RequestError(405, 'the only method is POST');
      if (!encoding) throw new RequestError(415, `the Content-Type must be ${Object.values(MEDIA_TYPES).join(' or ')}`);
      const rejection = await bodies.with(request, (open) => inTurn(open, encoding));
      if (rejection) onProblem?.(rejection.message);
      replySuccess(response, encoding, path, rejection);
    } catch (error) {
      if (error === request.errored) return;
      onProblem?.(`a request was refused: ${(error as Error).message}`);
      // The cause may name the store, which is not for the sender to know.
      const refusal = error instanceof RequestError ? error : new RequestError(503, 'it cannot be stored now');
      replyFailure(response, encoding ?? 'json', refusal);
      request.resume();
    }
  }

  const server = createServer(TIMEOUTS, (request, response) => void answer(request, response));
  server.maxConnections = MOST_CONNECTIONS;
  await once(server.listen(port, address), 'listening');
  server.on('error', ({ message }) => onProblem?.(message));
  return {
    url: `http://${address.includes(':') ? `[${address}]` : address}:${(server.address() as AddressInfo).port}`,
    async close() {
      isClosing = true;
      server.close();
      await last;
      server.closeAllConnections();
    },
  };
}

/** Neither type is one that a web page may send unasked. */
function encodingOf({ headers }: IncomingMessage): Encoding | null {
  const type = headers['content-type']?.split(';')[0]?.trim().toLowerCase();
  return type === MEDIA_TYPES.json ? 'json' : type === MEDIA_TYPES.protobuf ? 'protobuf' : null;
}
