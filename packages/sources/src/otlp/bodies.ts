// Takes in the bodies of many requests at once, in bounded memory.
import type { IncomingMessage } from 'node:http';
import { gunzipSync } from 'node:zlib';
import { RequestError } from './replies.ts';

const MIB = 1024 * 1024;
/** What the OTLP specification recommends. It holds before gzip and after. */
const MOST_BODY_BYTES = 20 * MIB;
const MOST_HELD_BYTES = 64 * MIB;
/** What a request and a chunk take besides their bytes, so that many small ones are bounded too. */
const REQUEST_COST = 64 * 1024;
const CHUNK_COST = 256;

const tooLarge = (): RequestError => new RequestError(413, `a body is limited to ${MOST_BODY_BYTES / MIB} MiB`);

export class Bodies {
  #held = 0;

  /** The body counts as held until `work` is done. `work` gets a function, so that gzip expands only in its turn. */
  async with<Result>(request: IncomingMessage, work: (open: () => Buffer) => Promise<Result>): Promise<Result> {
    const coding = request.headers['content-encoding']?.toLowerCase() || 'identity';
    if (coding !== 'identity' && coding !== 'gzip') throw new RequestError(415, 'the only Content-Encoding is gzip');
    if (Number(request.headers['content-length']) > MOST_BODY_BYTES) throw tooLarge();
    const chunks: Buffer[] = [];
    let [size, cost] = [0, 0];
    const hold = (bytes: number): void => {
      if (this.#held + bytes > MOST_HELD_BYTES) throw new RequestError(503, 'too much is waiting to be stored');
      this.#held += bytes;
      cost += bytes;
    };
    try {
      hold(REQUEST_COST);
      // The connection must outlive a refusal, or the sender would not get it.
      for await (const chunk of request.iterator({ destroyOnReturn: false })) {
        size += chunk.length;
        if (size > MOST_BODY_BYTES) throw tooLarge();
        hold(chunk.length + CHUNK_COST);
        chunks.push(chunk);
      }
      return await work(() => (coding === 'gzip' ? gunzip(Buffer.concat(chunks)) : Buffer.concat(chunks)));
    } finally {
      this.#held -= cost;
    }
  }
}

function gunzip(bytes: Buffer): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: MOST_BODY_BYTES });
  } catch (error) {
    throw error instanceof RangeError ? tooLarge() : new RequestError(400, 'the gzip data is damaged');
  }
}
