import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AnchorIndex } from './anchor-index.ts';
import { RULES } from './rules/index.ts';

const anchors = ['\\/', ...new Set(RULES.flatMap((rule) => rule.anchors.map((anchor) => anchor.toLowerCase())))];
const index = new AnchorIndex(anchors.map((anchor) => [anchor, anchor]));

function plainSearch(text) {
  const lowerCase = text.toLowerCase();
  return anchors.flatMap((anchor) => {
    const found = [];
    for (let at = lowerCase.indexOf(anchor); at >= 0; at = lowerCase.indexOf(anchor, at + 1))
      found.push(`${at} ${anchor}`);
    return found;
  });
}

test('the index finds what a plain search finds, in order, across the ends of its pieces too', () => {
  const anchor = fc.constantFrom(...anchors);
  const piece = fc.oneof(
    fc.mixedCase(anchor),
    anchor.map((text) => text.slice(0, -1)),
    fc.string({ maxLength: 3 }),
  );
  const padding = fc.oneof(fc.nat(3), fc.integer({ min: 32_700, max: 32_770 }));
  fc.assert(
    fc.property(padding, fc.array(piece, { maxLength: 20 }), (length, pieces) => {
      const text = 'é'.repeat(length) + pieces.join('');
      const hits = index.find(text);
      expect(hits.map(({ at, owner }) => `${at} ${owner}`).sort()).toEqual(plainSearch(text).sort());
      expect(hits).toEqual(hits.toSorted((a, b) => a.at - b.at));
    }),
    { seed: 1, numRuns: 300 },
  );
});
