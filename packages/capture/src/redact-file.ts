import { decodeRecord, removePrivateFields } from '@memscribe/adapter-kit';
import { isJsonObject, LIMITS, MemscribeError, tryParseJson } from '@memscribe/core';
import type { Redactor } from '@memscribe/redact';
import { decompress, wholeLines } from '@memscribe/sources';
import { bytesOf, isUtf16, type LogInput } from './open-log.ts';
import { type ParseOptions, redactorFor } from './options.ts';
import { ADAPTERS } from './registry.ts';

/**
 * Any text file, decompressed and otherwise byte for byte, without its secrets and the tools' private fields.
 * JSON stays valid.
 */
export async function* redactFile(input: LogInput, options: ParseOptions = {}): AsyncGenerator<Uint8Array> {
  const name = typeof input === 'string' ? input : 'the input';
  const refuse = (cause: string): never => {
    throw new MemscribeError('unreadable', `cannot redact ${name}: ${cause}`);
  };
  const redactor = redactorFor(options);
  const privateFields = (options.adapters ?? ADAPTERS).flatMap((adapter) => adapter.privateFields ?? []);
  const withoutPrivateFields = (text: string): string => {
    const decoded = decodeRecord({ text, line: null, byte_offset: null }, { schemaFingerprint: () => null });
    return removePrivateFields(text, decoded, privateFields);
  };

  // Lines that are no record are redacted together: they may be one JSON document, or one private key.
  let passage: Buffer[] = [];
  let passageBytes = 0;
  const takePassage = (): Buffer => {
    const bytes = Buffer.concat(passage);
    [passage, passageBytes] = [[], 0];
    if (isUtf16(bytes)) refuse('it is UTF-16, and not UTF-8');
    return rewrite(bytes, redactor, withoutPrivateFields);
  };
  for await (const line of wholeLines(decompress(bytesOf(input), refuse), refuse)) {
    const isRecord = isRecordLine(line);
    if (isRecord && passage.length > 0) yield takePassage();
    passage.push(line);
    passageBytes += line.length;
    if (passageBytes > LIMITS.lineBytes) refuse(`it has more than ${LIMITS.lineBytes} bytes between two JSON lines`);
    if (isRecord) yield takePassage();
  }
  if (passage.length > 0) yield takePassage();
}

/** An indented object is part of a document. */
function isRecordLine(line: Buffer): boolean {
  const text = line.toString().replace(/^\uFEFF/, '');
  return text.startsWith('{') && isJsonObject(tryParseJson(text));
}

function rewrite(bytes: Buffer, redactor: Redactor, withoutPrivateFields: (text: string) => string): Buffer {
  const text = bytes.toString();
  const body = text.trim();
  const redacted = redactor.text(withoutPrivateFields(body));
  if (redacted === body) return bytes;
  const start = text.length - text.trimStart().length;
  return Buffer.from(text.slice(0, start) + redacted + text.slice(start + body.length));
}

/** Any text without its secrets. */
export function redactText(text: string, options: ParseOptions = {}): string {
  return redactorFor(options).text(text);
}
