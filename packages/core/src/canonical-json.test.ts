import fc from 'fast-check';
import stableStringify from 'fast-json-stable-stringify';
import { expect, test } from 'vitest';
import { canonicalJson } from './canonical-json.ts';

const key = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('2', '10', '__proto__', 'toJSON', '\ud83d', ''));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    fc.jsonValue({ stringUnit: 'binary' }),
    fc.constant(undefined),
    fc.array(tie('value')),
    fc.dictionary(key, tie('value')),
  ),
}));

test('gives the bytes of fast-json-stable-stringify', () => {
  fc.assert(
    fc.property(value, (data) => void expect(canonicalJson({ data })).toBe(stableStringify({ data }))),
    { seed: 1, numRuns: 500 },
  );
});
