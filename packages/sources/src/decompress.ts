import { type Chunks, PeekableChunks } from './peekable-chunks.ts';
import { frameKind, MAGIC_BYTES } from './zstd-magic.ts';

/**
 * The bytes as they are or, where they are zstd, decompressed. zstd that is damaged or past a limit gives what comes
 * before that and a call of `onDamage`.
 */
export async function* decompress(chunks: Chunks, onDamage: (problem: string) => void): AsyncGenerator<Uint8Array> {
  const input = new PeekableChunks(chunks);
  try {
    if (frameKind(await input.head(MAGIC_BYTES)) === null) yield* input;
    else yield* (await import('./zstd.ts')).inflateZstd(input, onDamage);
  } finally {
    await input.close();
  }
}
