import { applyPatch, diffArrays } from 'diff';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parsePatch } from './apply-patch.ts';
import { diffFiles, diffHunks, unifiedHunks } from './unified.ts';

const file = fc.string({
  unit: fc.constantFrom('a\n', 'b\n', 'c\n', 'c\n', 'c\n', '\n', '-', '\t'),
  maxLength: 40,
  size: 'max',
});
const lines = (text) => text.match(/.*\n|.+/g) ?? [];

test('a diff applies, is minimal, and reads back as itself', () => {
  fc.assert(
    fc.property(file, file, (before, after) => {
      const diff = diffFiles(before, after);
      expect(applyPatch(before, diff.unified)).toBe(after);
      const added = diffArrays(lines(before), lines(after)).flatMap((change) => (change.added ? change.value : []));
      expect([diff.added_lines, diff.removed_lines]).toEqual([
        added.length,
        lines(before).length - lines(after).length + added.length,
      ]);
      expect(applyPatch(before, diffHunks(unifiedHunks(diff.unified)).unified)).toBe(after);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('distant changes get a hunk each, with three lines of context', () => {
  const before = 'abcdefghijkl'.replace(/./g, '$&\n');
  expect(diffFiles(before, before.replace('a\n', '').replace('l', 'L')).unified).toBe(
    '@@ -1,4 +1,3 @@\n-a\n b\n c\n d\n@@ -9,4 +8,4 @@\n i\n j\n k\n-l\n+L\n',
  );
});

describe('a patch', () => {
  const parse = (...body) =>
    parsePatch(['*** Begin Patch', ...body, '*** End Patch', '+after the end'].join('\n'), '/repo');

  test('is diffed again', () => {
    const [{ diff }] = parse(
      '*** Update File: a',
      '@@ function f',
      '-one',
      '-same',
      '+two',
      '+same',
      '*** End of File',
    );
    expect(diff).toEqual({ unified: '@@\n-one\n+two\n same\n', added_lines: 1, removed_lines: 1 });
  });

  test('gives one change for each file', () => {
    const changes = parse(
      ...['*** Add File: new', '+x', '*** Delete File: /abs/gone'],
      ...['*** Update File: a', '*** Move to: ../b', '-1', '*** Update File: a', '-2'],
    );
    expect(changes).toMatchObject([
      { path: '/repo/new', op: 'create', diff: { unified: '@@ -0,0 +1,1 @@\n+x\n' } },
      { path: '/abs/gone', op: 'delete', diff: { unified: null, added_lines: 0, removed_lines: null } },
      { path: '/b', old_path: '/repo/a', op: 'rename', diff: { removed_lines: 2 } },
    ]);
  });
});
