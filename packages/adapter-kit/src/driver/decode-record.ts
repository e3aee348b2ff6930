import {
  type Adapter,
  isEscaped,
  isJsonObject,
  type JsonObject,
  LIMITS,
  nestsTooDeep,
  type SourceRecord,
  tryParseJson,
  valueEnd,
} from '@memscribe/core';

/** The objects that a record holds and, where some of it was no object, why. */
export interface DecodedRecord {
  values: JsonObject[];
  problem: string | null;
  /** Whether its text is one valid JSON object. */
  isJson?: true;
}

type Fingerprinter = Pick<Adapter, 'schemaFingerprint'>;

export function decodeRecord({ text, problem }: SourceRecord, adapter: Fingerprinter): DecodedRecord {
  if (text === null) return { values: [], problem: problem ?? 'unreadable record' };
  const value = tryParseJson(text);
  if (value !== undefined && !isJsonObject(value)) return { values: [], problem: 'JSON that is not an object' };
  const decoded = value ? { values: [value], problem: null, isJson: true as const } : salvage(text, adapter);
  // Each level takes two brackets.
  if (text.length <= 2 * LIMITS.nesting || !decoded.values.some((each) => nestsTooDeep(each))) return decoded;
  const size = Buffer.byteLength(text);
  return { values: [], problem: `a record of ${size} bytes nests deeper than the limit of ${LIMITS.nesting}` };
}

/** Recovers records from a line with NUL padding, a lost line end, or a torn record before or after a whole one. */
function salvage(line: string, adapter: Fingerprinter): DecodedRecord {
  const values: JsonObject[] = [];
  let start = skipPadding(line, 0);
  while (line[start] === '{') {
    if (values.length === LIMITS.recordsInLine) {
      const size = Buffer.byteLength(line);
      return { values: [], problem: `a line of ${size} bytes has more records than the limit of ${values.length}` };
    }
    const end = valueEnd(line, start);
    const value = tryParseJson(line.slice(start, end));
    if (!isJsonObject(value)) break;
    values.push(value);
    start = skipPadding(line, end);
  }
  if (start === line.length && values.length > 0) return { values, problem: null };

  // What ends a torn line may be a mere part of the torn record, so the adapter has to know it as a record.
  const last = tryParseJson(lastObjectText(line.slice(start)));
  if (isJsonObject(last) && adapter.schemaFingerprint(last) !== null) values.push(last);
  return { values, problem: 'invalid JSON' };
}

function skipPadding(line: string, from: number): number {
  let index = from;
  while (index < line.length && '\0\uFEFF \t\r'.includes(line.charAt(index))) index++;
  return index;
}

/** The balanced braces that end `line`, found from the back, where the quotes still pair up. */
function lastObjectText(line: string): string {
  if (!line.endsWith('}')) return '';
  for (let index = line.length - 1, depth = 0, inString = false; index >= 0; index--) {
    const char = line[index];
    if (char === '"' && !isEscaped(line, index)) inString = !inString;
    else if (inString) continue;
    else if (char === '}') depth++;
    else if (char === '{' && --depth === 0) return line.slice(index);
  }
  return '';
}
