import { open } from 'node:fs/promises';
import { describeFailure } from './describe-failure.ts';

const CHUNK_BYTES = 256 * 1024;

/** A file's bytes, in chunks. */
export async function* readFileChunks(path: string): AsyncGenerator<Uint8Array> {
  const fail = (error: unknown): never => {
    throw describeFailure(path, error);
  };
  const file = await open(path).catch(fail);
  try {
    for (;;) {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(CHUNK_BYTES)).catch(fail);
      if (bytesRead === 0) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}
