import { type Adapter, isJsonObject, type Json, type JsonObject } from '@memscribe/core';
import type { DecodedRecord } from './decode-record.ts';

type Paths = NonNullable<Adapter['privateFields']>;

/** Deletes the private fields from the record's values, and gives its text without them. */
export function removePrivateFields(text: string, { values, problem }: DecodedRecord, paths: Paths): string {
  if (problem !== null) {
    for (const value of values) deleteAll(value, paths);
    return paths.reduce(blankMember, text);
  }
  const changed = values.filter((value) => deleteAll(value, paths));
  return changed.length === 0 ? text : values.map((value) => JSON.stringify(value)).join('');
}

function deleteAll(record: JsonObject, paths: Paths): boolean {
  let found = false;
  for (const path of paths) found = deleteAt(record, path, 0) || found;
  return found;
}

function deleteAt(value: Json | undefined, path: readonly string[], level: number): boolean {
  const key = path[level];
  if (key === undefined || !isJsonObject(value) || !Object.hasOwn(value, key)) return false;
  return level === path.length - 1 ? delete value[key] : deleteAt(value[key], path, level + 1);
}

/** A damaged record has no paths. It loses the string under any key of that name, or all that follows another value. */
function blankMember(text: string, path: readonly string[]): string {
  const [before = '', ...afters] = text.split(`${JSON.stringify(path.at(-1))}:`);
  const withoutValue = (after: string): string => after.replace(/^\s*(?:"[^"\\]*"|null|.*)/s, '');
  return before + afters.map((after) => `${JSON.stringify(path.at(-1))}:null${withoutValue(after)}`).join('');
}
