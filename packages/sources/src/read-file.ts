import { closeSync, openSync, readSync } from 'node:fs';
import { describeFailure } from './describe-failure.ts';

/** All that a chunk gives is alive at once, and the garbage collector copies it. */
export const FILE_CHUNK_BYTES: number = 256 * 1024;
const CHUNKS_PER_TURN = 8;

/**
 * A file's bytes, in chunks. Each is good until the next is asked for. Handing a read to the thread pool costs more
 * than the read, so each is made here, and the event loop gets a turn now and then.
 */
export async function* readFileChunks(path: string, start = 0): AsyncGenerator<Uint8Array> {
  const attempt = (action: () => number): number => {
    try {
      return action();
    } catch (error) {
      throw describeFailure(path, error);
    }
  };
  const file = attempt(() => openSync(path, 'r'));
  try {
    const buffer = Buffer.allocUnsafe(FILE_CHUNK_BYTES);
    for (let chunks = 1, offset = start; ; chunks++) {
      // A pipe has no offsets.
      const size = attempt(() => readSync(file, buffer, 0, buffer.length, start > 0 ? offset : null));
      if (size === 0) return;
      offset += size;
      yield buffer.subarray(0, size);
      if (chunks % CHUNKS_PER_TURN === 0) await new Promise(setImmediate);
    }
  } finally {
    closeSync(file);
  }
}
