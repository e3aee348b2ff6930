import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { deny } from '../deny-licenses.json' with { type: 'json' };
import { scratchFile } from '../test/support/scratch.ts';
import { deniedPackages } from './licenses.ts';

test.each([
  ['MIT', false],
  ['(MIT OR GPL-3.0-only)', false],
  ['MIT AND (Apache-2.0 OR LGPL-2.1)', false],
  ['GPL-3.0-or-later', true],
  ['(MIT OR ISC) AND AGPL-3.0', true],
  ['MIT AND (GPL-2.0 OR SSPL-1.0)', true],
  ['SEE LICENSE IN TERMS.md', true],
  [undefined, true],
])('%s is denied: %s', (license, isDenied) => {
  expect(deniedPackages([{ name: 'a', license }], deny)).toHaveLength(Number(isDenied));
});

test('the gate fails on a denied licence of a package that is inlined', () => {
  const args = ['--import', 'tsx', 'scripts/check-licenses.ts', scratchFile('{"deny":["BSD"]}', 'deny.json')];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, expect.stringContaining('diff: "BSD-3-Clause" is denied')]);
});
