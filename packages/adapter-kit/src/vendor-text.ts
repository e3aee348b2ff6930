import { type Json, mapStrings } from '@memscribe/core';

export const VENDOR_TEXT_REMOVED = '[vendor text removed]';

/** Names, ids and paths have fewer words. */
const PROSE_WORDS = 5;

/** `value` with every string of prose replaced. What `opening` matches at the start of one stays. */
export function removeProse<Value extends Json>(value: Value, opening: RegExp = /^<[\w -]{1,40}>/): Value {
  const isProse = (text: string): boolean => text.split(/\s+/, PROSE_WORDS).length === PROSE_WORDS;
  return mapStrings(value, (text) =>
    isProse(text) ? (opening.exec(text)?.[0] ?? '') + VENDOR_TEXT_REMOVED : text,
  ) as Value;
}
