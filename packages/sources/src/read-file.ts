import { open } from 'node:fs/promises';
import { describeFailure } from './describe-failure.ts';

/** All that a chunk gives is alive at once, and the garbage collector copies it. */
const CHUNK_BYTES = 256 * 1024;

/** A file's bytes, in chunks. Each is good until the next is asked for. */
export async function* readFileChunks(path: string): AsyncGenerator<Uint8Array> {
  const fail = (error: unknown): never => {
    throw describeFailure(path, error);
  };
  const file = await open(path).catch(fail);
  try {
    for (const buffer = Buffer.allocUnsafe(CHUNK_BYTES); ; ) {
      const { bytesRead } = await file.read(buffer).catch(fail);
      if (bytesRead === 0) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}
