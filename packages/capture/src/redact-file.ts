import { decodeRecord, removePrivateFields } from '@memscribe/adapter-kit';
import { MARKER } from '@memscribe/redact';
import type { LogInput } from './open-log.ts';
import type { ParseOptions } from './options.ts';
import { passagesOf } from './passages.ts';
import { ADAPTERS } from './registry.ts';
import { compileRules } from './user-rules.ts';

export type RedactOptions = Pick<ParseOptions, 'rules' | 'adapters'>;

/** Any text without its secrets. */
export function redactText(text: string, options: RedactOptions = {}): string {
  return compileRules(options.rules).redactor.text(text);
}

/**
 * Any text file, decompressed and otherwise byte for byte, without its secrets and the tools' private fields.
 * JSON stays valid.
 */
export async function* redactFile(input: LogInput, options: RedactOptions = {}): AsyncGenerator<Uint8Array> {
  const privateFields = (options.adapters ?? ADAPTERS).flatMap((adapter) => adapter.privateFields ?? []);
  for await (const { bytes } of passagesOf(input)) {
    const [bom, text] = splitBom(bytes);
    const decoded = decodeRecord({ text, line: null, byte_offset: null }, { schemaFingerprint: () => null });
    const redacted = redactText(removePrivateFields(text, decoded, privateFields), options);
    yield redacted === text ? bytes : Buffer.from(bom + redacted);
  }
}

export interface SecretFinding {
  line: number;
  label: string;
}

/** Where a text file holds secrets: each label once for each line, and never the value. */
export async function* findSecrets(input: LogInput, options: RedactOptions = {}): AsyncGenerator<SecretFinding> {
  for await (const { bytes, firstLine } of passagesOf(input)) {
    const [, text] = splitBom(bytes);
    const redacted = redactText(text, options);
    if (redacted === text) continue;
    const lines = text.split('\n');
    for (const [index, line] of redacted.split('\n').entries()) {
      const before = countLabels(lines[index] ?? '');
      const after = countLabels(line);
      const added = [...after].filter(([label, count]) => count > (before.get(label) ?? 0));
      // A secret that touched a marker has gone into it.
      const labels = added.length > 0 || line === lines[index] ? added : [...after];
      for (const [label] of labels) yield { line: firstLine + index, label };
    }
  }
}

function countLabels(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [, label = ''] of text.matchAll(MARKER)) counts.set(label, (counts.get(label) ?? 0) + 1);
  return counts;
}

function splitBom(bytes: Buffer): [bom: string, text: string] {
  const text = bytes.toString();
  return text.startsWith('\uFEFF') ? ['\uFEFF', text.slice(1)] : ['', text];
}
