import { valueEnd } from '@memscribe/core';

const FIRST_MARK = 0xf5;
const MARK = /[\xf5-\xfe]/g;
const ODD_VALUES = ['null', '""', '-1', '1e21', '0.5', 'true', '[null]', '{}', '"__proto__"', '"\\ud83d"'];

/**
 * Changing bytes at random all but never changes the type of a field and leaves the JSON valid. So ten bytes that
 * UTF-8 never uses each stand for "replace the value of the next member by this odd one".
 */
export function withOddValues(input: Buffer): Buffer {
  const text = input.toString('latin1');
  let result = '';
  let done = 0;
  for (const { 0: mark, index } of text.matchAll(MARK)) {
    if (index < done) continue;
    const colon = text.indexOf('":', index);
    if (colon < 0) break;
    const value = colon + 2;
    result += text.slice(done, index) + text.slice(index + 1, value) + ODD_VALUES[mark.charCodeAt(0) - FIRST_MARK];
    done = valueEnd(text, value);
  }
  return Buffer.from(result + text.slice(done), 'latin1');
}
