import { findSecrets, parseStream, redactFile } from '@memscribe/capture';
import { LIMITS } from '@memscribe/core';
import { describe, expect, test } from 'vitest';
import { ClaudeLog, capture } from './support/logs.ts';
import { collect, FAKE_TOKEN, memscribe, scratchFile } from './support/scratch.ts';

const [one, two] = new ClaudeLog().user('One.').user('Two.').text.split('\n');
const between = (line) => `${one}\n${line}\n${two}\n`;
const nested = (levels) => '['.repeat(levels) + ']'.repeat(levels);
/** A known record of `levels` levels, and one of `count` values. */
const deep = (levels) => `{"type":"mode","v":${nested(levels - 1)}}`;
const wide = (count) => `{"type":"mode","v":[${'0,'.repeat(count - 3)}0]}`;

/** A source that never ends, so a reader that does not give up fails the test. */
function* endless(char) {
  const chunk = Buffer.alloc(1 << 20, char);
  for (let count = 0; count < 200; count++) yield chunk;
  throw new Error('read too far');
}

describe('parse', () => {
  test.each([
    ['nesting', deep, LIMITS.nesting],
    ['values', wide, LIMITS.values],
    ['records in a line', (count) => '{"type":"mode"}'.repeat(count), LIMITS.recordsInLine],
  ])('a record at the limit on %s is read, and one past it is unknown', (_limit, make, limit) => {
    expect(capture('claude_code', between(make(limit)), { raw: false }).of('unknown')).toEqual([]);
    const line = make(limit + 1);
    const past = capture('claude_code', between(line), { raw: false });
    expect(past.prompts).toEqual(['One.', 'Two.']);
    expect(past.of('unknown')).toMatchObject([
      {
        reason: expect.stringMatching(`${line.length} bytes .* limit of ${limit}$`),
        provenance: { line: 2, byte_offset: one.length + 1 },
      },
    ]);
  });

  test.each([
    [LIMITS.diffLines, LIMITS.diffLines],
    [LIMITS.diffLines + 1, null],
  ])('a new file of %i lines is an episode that adds %s', (lines, added_lines) => {
    const log = new ClaudeLog().call('Write', { file_path: '/repo/a', content: 'a\n'.repeat(lines) });
    const { of } = log.result('Created.', { type: 'create' }).capture({ emit: 'nodes', redact: false });
    expect(of('episode').map(({ diff }) => diff.added_lines)).toEqual([added_lines]);
  });

  test('the gate reads a prompt up to its limit, and the turn keeps all of it', () => {
    const decision = '\nUse Stripe rather than PayPal.';
    const decisionsAfter = (length) => {
      const prompt = ' '.repeat(length) + decision;
      const { of, prompts } = new ClaudeLog().user(`Go${prompt}`).capture({ redact: false });
      expect(prompts[0].endsWith(prompt)).toBe(true);
      return of('decision').length;
    };
    expect(decisionsAfter(LIMITS.gateCharacters - decision.length - 2)).toBe(1);
    expect(decisionsAfter(LIMITS.gateCharacters)).toBe(0);
  });

  test('a rule gives no more markers than its limit', () => {
    const { of } = new ClaudeLog().user('this rather than that '.repeat(LIMITS.markersPerRule + 1)).capture();
    expect(of('conversation')[0].markers).toHaveLength(LIMITS.markersPerRule);
  });

  test('commas in a string are no values', () => {
    const line = `{"type":"mode","v":"\\"${','.repeat(LIMITS.values + 1)}"}`;
    expect(capture('claude_code', between(line), { raw: false }).of('unknown')).toEqual([]);
  });

  test.each([
    ['as a record', deep(5_000_000)],
    ['as text in a record', JSON.stringify({ type: 'mode', v: nested(5_000_000) })],
  ])('millions of brackets %s fit a small heap', (_case, line) => {
    const env = { NODE_OPTIONS: '--max-old-space-size=128' };
    const { status, stdout } = memscribe(['parse', scratchFile(between(line))], { env });
    expect(status).toBe(0);
    expect(stdout.slice(-1000)).toContain('"text":"Two."');
  });

  test('the search for the tool gives up on a line that never ends', async () => {
    await expect(collect(parseStream(endless('x')))).rejects.toThrow('no known tool wrote it');
  });

  test('the search for the tool gets past an oversized first line', async () => {
    const items = await collect(parseStream([Buffer.alloc(LIMITS.lineBytes + 1, 'x'), Buffer.from(`\n${one}`)]));
    expect(items.map((item) => item.kind)).toEqual(['unknown', 'session_start', 'user_turn']);
  });
});

describe('redact', () => {
  const sizeOf = async (...chunks) => Buffer.concat(await collect(redactFile(chunks))).length;

  test('a document at the limit is read, and one past it is refused', async () => {
    const document = Buffer.alloc(LIMITS.documentBytes, `${' '.repeat(1023)}\n`);
    expect(await sizeOf(document)).toBe(document.length);
    await expect(sizeOf(Buffer.from(`${one}\n `), document)).rejects.toThrow('the text from line 2 has more than');
  });

  test('a line that never ends is refused', async () => {
    await expect(collect(redactFile(endless('x')))).rejects.toThrow(`line 1 has more than ${LIMITS.lineBytes} bytes`);
  });

  test('JSON past the limit on values is refused, and other text with as many commas is not', async () => {
    await expect(sizeOf(Buffer.from(between(wide(LIMITS.values + 1))))).rejects.toThrow('the JSON at line 2 has more');
    expect(await sizeOf(Buffer.alloc(LIMITS.values + 1, ','))).toBe(LIMITS.values + 1);
  });

  test('millions of short lines fit a small heap', () => {
    const text = 'a\n'.repeat(3_000_000);
    const { stdout } = memscribe(['redact', scratchFile(text)], { env: { NODE_OPTIONS: '--max-old-space-size=128' } });
    expect(stdout === text).toBe(true);
  });

  test.each([1, 5, 1000])('in chunks of %i, text and JSON lines keep their bytes and their numbers', async (size) => {
    const text = `a\n${FAKE_TOKEN}\n{"a":1}\n{"b":"${FAKE_TOKEN}"}\n\n{\n${FAKE_TOKEN}`;
    const chunks = text.match(new RegExp(`[^]{1,${size}}`, 'g')).map((piece) => Buffer.from(piece));
    const redacted = Buffer.concat(await collect(redactFile(chunks))).toString();
    expect(redacted.replace(/\[REDACTED:[\w-]+\]/g, FAKE_TOKEN)).toBe(text);
    expect(redacted).not.toContain(FAKE_TOKEN);
    expect((await collect(findSecrets(chunks))).map((finding) => finding.line)).toEqual([2, 4, 7]);
  });
});
