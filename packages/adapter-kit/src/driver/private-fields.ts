import { type Adapter, isJsonObject, type Json, valueEnd } from '@memscribe/core';
import type { DecodedRecord } from './decode-record.ts';

type Paths = NonNullable<Adapter['privateFields']>;

/** Deletes the private fields from the record's values, and gives its text without them. */
export function removePrivateFields(text: string, { values, problem }: DecodedRecord, paths: Paths): string {
  let rest = text;
  for (const path of paths) {
    let wasThere = false;
    for (const value of values) wasThere = deleteAt(value, path, 0) || wasThere;
    // A damaged record has no paths, so there the key's name has to do.
    if (wasThere || problem !== null) rest = withoutMembers(rest, JSON.stringify(path.at(-1)));
  }
  return rest;
}

function deleteAt(value: Json | undefined, path: readonly string[], level: number): boolean {
  const key = path[level];
  if (key === undefined || !isJsonObject(value) || !Object.hasOwn(value, key)) return false;
  return level === path.length - 1 ? delete value[key] : deleteAt(value[key], path, level + 1);
}

/** Cuts each member with this key, and its comma, out of JSON text. All else keeps its bytes. */
function withoutMembers(text: string, key: string): string {
  const kept: string[] = [];
  let done = 0;
  for (let start = text.indexOf(key); start >= 0; start = text.indexOf(key, Math.max(done, start + 1))) {
    const colon = matchEnd(COLON, text, start + key.length);
    if (colon < 0) continue;
    const end = valueEnd(text, colon);
    const comma = matchEnd(COMMA, text, end);
    if (start > done) kept.push(text.slice(done, start));
    if (comma < 0) kept.push(withoutLastComma(kept.pop() ?? ''));
    done = comma < 0 ? end : comma;
  }
  return kept.join('') + text.slice(done);
}

const COLON = /\s*:\s*/y;
const COMMA = /\s*,\s*/y;

function matchEnd(pattern: RegExp, text: string, index: number): number {
  pattern.lastIndex = index;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

function withoutLastComma(text: string): string {
  const trimmed = text.trimEnd();
  return trimmed.endsWith(',') ? trimmed.slice(0, -1) : text;
}
