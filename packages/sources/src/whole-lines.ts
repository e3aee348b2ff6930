import { LIMITS } from '@memscribe/core';
import type { Chunks } from './peekable-chunks.ts';

/** Every line's own bytes, line end included, for writing a file back. */
export async function* wholeLines(chunks: Chunks, refuse: (cause: string) => never): AsyncGenerator<Buffer> {
  let pieces: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(0x0a, start) + 1 || chunk.length;
      pieces.push(Buffer.from(chunk.subarray(start, end)));
      size += end - start;
      if (size > LIMITS.lineBytes) refuse(`it has a line of more than ${LIMITS.lineBytes} bytes`);
      if (chunk[end - 1] === 0x0a) {
        yield Buffer.concat(pieces);
        [pieces, size] = [[], 0];
      }
      start = end;
    }
  }
  if (size > 0) yield Buffer.concat(pieces);
}
