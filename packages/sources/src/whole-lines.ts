import { LIMITS } from '@memscribe/core';
import type { Chunks } from './peekable-chunks.ts';

/**
 * The same bytes in runs of whole lines, line ends included, for writing a file back. A line that is past the limit
 * ends them, cut off but still too long.
 */
export async function* wholeLines(chunks: Chunks): AsyncGenerator<Buffer> {
  let pieces: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf(0x0a) + 1;
    if (end > 0) {
      yield Buffer.concat([...pieces, chunk.subarray(0, end)]);
      [pieces, size] = [[], 0];
    }
    pieces.push(Buffer.from(chunk.subarray(end)));
    size += chunk.length - end;
    if (size > LIMITS.lineBytes) break;
  }
  if (size > 0) yield Buffer.concat(pieces);
}
