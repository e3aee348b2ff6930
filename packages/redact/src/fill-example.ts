// Tests and the fuzzer build their fake secrets at run time, so that none is committed.
import { createHash } from 'node:crypto';

const [DIGITS, LOWER] = ['0123456789', 'abcdefghijklmnopqrstuvwxyz'];
const ALPHANUMERIC = DIGITS + LOWER + LOWER.toUpperCase();
const ALPHABETS = {
  a: ALPHANUMERIC,
  d: DIGITS,
  h: `${DIGITS}abcdef`,
  l: DIGITS + LOWER,
  u: DIGITS + LOWER.toUpperCase(),
  b: `${ALPHANUMERIC}+/`,
  w: `${ALPHANUMERIC}-_`,
};

/** An example with its random characters filled in. */
export function fill(example: string, seed = 0): string {
  return example.replace(
    /\{([adhlubw])(\d{1,4})\}/g,
    (_hole, kind: keyof typeof ALPHABETS, length: string, place: number) => {
      const bytes = createHash('shake256', { outputLength: Number(length) })
        .update(`${seed} ${place} ${example}`)
        .digest();
      return Array.from(bytes, (byte) => ALPHABETS[kind][byte % ALPHABETS[kind].length]).join('');
    },
  );
}
