import { type Chunks, PeekableChunks } from './peekable-chunks.ts';

const ZSTD_MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
/** Four bytes can stand for 128 KiB, so small slices keep what one step inflates to within 32 MiB. */
const SLICE_BYTES = 1024;

/**
 * The bytes as they are or, where they are zstd, decompressed. Damaged zstd gives what comes before the damage and
 * a call of `onDamage`.
 */
export async function* decompress(chunks: Chunks, onDamage: (problem: string) => void): AsyncGenerator<Uint8Array> {
  const input = new PeekableChunks(chunks);
  if (ZSTD_MAGIC.equals(await input.head(ZSTD_MAGIC.length))) yield* inflateZstd(input, onDamage);
  else yield* input;
}

async function* inflateZstd(chunks: Chunks, onDamage: (problem: string) => void): AsyncGenerator<Uint8Array> {
  const { Decompress } = await import('fzstd');
  const blocks: Uint8Array[] = [];
  const decoder = new Decompress((block) => blocks.push(block));
  const feed = (slice: Uint8Array, isLast: boolean): boolean => {
    try {
      decoder.push(slice, isLast);
      return true;
    } catch (error) {
      onDamage(`damaged zstd data: ${(error as Error).message}`);
      return false;
    }
  };
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += SLICE_BYTES) {
      // A copy, since the decoder keeps the slices of an unfinished block.
      const isSound = feed(new Uint8Array(chunk.subarray(start, start + SLICE_BYTES)), false);
      yield* blocks.splice(0);
      if (!isSound) return;
    }
  }
  feed(new Uint8Array(), true);
  yield* blocks;
}
