import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FAKE_TOKEN, memscribe, scratchFile } from './support/scratch.ts';

const LOGS = readdirSync('fixtures', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.jsonl'))
  .map((file) => `fixtures/${file}`);
const parse = (threads, ...args) => memscribe(['parse', ...args, '--threads', threads]);

test('threads give the output, the messages and the exit code of one', () => {
  const damaged = scratchFile(`${readFileSync(LOGS[0], 'utf8')}torn ${FAKE_TOKEN}\n`);
  const config = scratchFile('[[redact.patterns]]\nlabel = "shop"\npattern = "Stripe"\n', 'memscribe.toml');
  const args = ['missing.jsonl', ...LOGS, 'README.md', damaged, '--config', config];
  const alone = parse('1', ...args);
  expect(alone.status).toBe(1);
  expect(alone.stdout).toContain('[REDACTED:shop]');
  expect(parse('3', ...args)).toEqual(alone);
});

test('a thread that has run far ahead waits, and then goes on', () => {
  const long = scratchFile(`${readFileSync(LOGS[0], 'utf8')}${`${'torn '.repeat(200_000)}\n`.repeat(40)}`);
  const [alone, together] = ['1', '2'].map((threads) => parse(threads, long, long).stdout);
  expect(alone.length).toBeGreaterThan(80_000_000);
  expect(together === alone).toBe(true);
});

test.each([
  ['0', [], '--threads takes a number'],
  ['2', ['--as', 'nobody'], 'nobody'],
])('a wrong call with --threads %s %s is refused', (threads, args, message) => {
  expect(parse(threads, ...LOGS, ...args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});
