import { isJsonObject, LIMITS, MemscribeError, tryParseJson } from '@memscribe/core';
import { decompress, wholeLines } from '@memscribe/sources';
import { bytesOf, isUtf16, type LogInput } from './open-log.ts';

/** Whole lines of a file that are redacted together. */
export interface Passage {
  bytes: Buffer;
  firstLine: number;
}

/** Each JSON line alone, and all other lines in runs, since they may be one document or one private key. */
export async function* passagesOf(input: LogInput): AsyncGenerator<Passage> {
  const refuse = (cause: string): never => {
    throw new MemscribeError('unreadable', `cannot read ${typeof input === 'string' ? input : 'the input'}: ${cause}`);
  };
  let lines: Buffer[] = [];
  let size = 0;
  let firstLine = 1;
  const take = (): Passage => {
    const passage = { bytes: Buffer.concat(lines), firstLine };
    if (isUtf16(passage.bytes)) refuse('it is UTF-16; save it as UTF-8');
    firstLine += lines.length;
    [lines, size] = [[], 0];
    return passage;
  };
  for await (const line of wholeLines(decompress(bytesOf(input), refuse), refuse)) {
    const isRecord = isRecordLine(line);
    if (isRecord && lines.length > 0) yield take();
    lines.push(line);
    size += line.length;
    if (size > LIMITS.lineBytes) refuse(`it has more than ${LIMITS.lineBytes} bytes between two JSON lines`);
    if (isRecord) yield take();
  }
  if (lines.length > 0) yield take();
}

/** An indented object is part of a document. */
function isRecordLine(line: Buffer): boolean {
  const text = line.toString().replace(/^\uFEFF/, '');
  return text.startsWith('{') && isJsonObject(tryParseJson(text));
}
