import { findAdapter, InvariantChecker, parseStream } from '@memscribe/capture';
import { captureBytes } from '@memscribe/testkit';
import { describe, expect, test } from 'vitest';
import { ClaudeLog, capture } from './support/logs.ts';
import { collect } from './support/scratch.ts';

const [first, second] = new ClaudeLog().user('One.').user('Two.').text.split('\n');
const read = (...lines) => capture('claude_code', lines.join('\n'), { raw: false });
const reasons = ({ of }) => of('unknown').map((event) => event.reason);

test.each([
  ['two records on a line', [first + second], []],
  ['NUL padding', [first, `\0\0${second}\0`], []],
  ['a BOM in mid-file', [first, `\uFEFF${second}`], []],
  ['a torn record before a whole one', [first, `{"type":"user","message":"a \\"{${second}`], ['invalid JSON']],
  ['a torn record after a whole one', [`${first}{"type":"us`, second], ['invalid JSON']],
  ['a torn first line', ['{"type', first, second], ['invalid JSON']],
  ['a record torn after an inner object', [first, second, second.slice(0, -1)], ['invalid JSON']],
  ['JSON that is no object', [first, '[]', second], ['JSON that is not an object']],
  ['a new type', [first, '{"type":"system","subtype":"new"}', second], ['unknown record type: system/new']],
  ['a repeated record', [first, second, first], []],
])('%s costs no other record', (_case, lines, expected) => {
  const output = read(...lines);
  expect(output.prompts).toEqual(['One.', 'Two.']);
  expect(reasons(output)).toEqual(expected);
  expect(new Set(output.items.map((item) => item.session_id))).toEqual(new Set(['s1']));
});

test('without raw, only an unknown event has it', () => {
  expect(read(first, 'not JSON').items.flatMap((item) => item.raw ?? [])).toEqual(['not JSON']);
});

test('records whose ids were all replaced by one placeholder are all kept', () => {
  const log = new ClaudeLog().user('One.', { uuid: 'REDACTED' }).user('Two.', { uuid: 'REDACTED' });
  expect(
    new Set(
      log
        .capture()
        .of('user_turn')
        .map((turn) => turn.event_id),
    ).size,
  ).toBe(2);
});

test.each([
  ['2026-01-02 03:04:05.6+0130', '2026-01-02T03:04:05.6+01:30'],
  ['2026-01-02T03:04:05', null],
  ['2026-13-01T10:00:00Z', null],
])('the time %s is %s', (timestamp, expected) => {
  expect(new ClaudeLog().user('One.', { timestamp }).capture().of('user_turn')[0].timestamp).toBe(expected);
});

test.each([
  ['a JSON array', Buffer.from(`[${first},${second}]`)],
  ['UTF-16', Buffer.from(`\uFEFF${first}`, 'utf16le')],
])('%s is refused by name', async (cause, bytes) => {
  await expect(collect(parseStream([bytes]))).rejects.toThrow(`it is ${cause}`);
});

test('nesting past the limit makes one record unknown', () => {
  const output = read(first, `{"type":"user","deep":${'['.repeat(100_000)}${']'.repeat(100_000)}}`, second);
  expect(reasons(output)).toEqual(['a record of 200023 bytes nests deeper than the limit of 500']);
  expect(output.prompts).toHaveLength(2);
});

test('an adapter that throws costs one record, and verifying reports it', () => {
  const adapter = findAdapter('claude_code');
  const toEvents = (record, context) =>
    record.uuid === 'u0' ? record.no.such.field : adapter.toEvents(record, context);
  const items = captureBytes({ ...adapter, toEvents }, Buffer.from(`${first}\n${second}`));
  expect(items.map((item) => item.kind)).toEqual(['unknown', 'session_start', 'user_turn']);
  const checker = new InvariantChecker();
  for (const item of items) checker.add(item);
  expect(checker.violations.map((violation) => violation.rule)).toEqual(['never throws']);
});

describe('zstd', () => {
  /** A frame that holds `text` in one uncompressed block (RFC 8878). */
  function frame(text) {
    const header = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x20, 0, 0, 0]);
    header.writeUIntLE((Buffer.byteLength(text) << 3) | 1, 6, 3);
    return Buffer.concat([header, Buffer.from(text)]);
  }
  const frames = Buffer.concat([frame(`${first}\n`), frame(`${second}\n`)]);

  test.each([1, 7, 1000])('two frames, in chunks of %i, give what the plain log gives', async (size) => {
    const chunks = Array.from({ length: Math.ceil(frames.length / size) }, (_, index) =>
      frames.subarray(index * size, (index + 1) * size),
    );
    expect(await collect(parseStream(chunks, { raw: false }))).toEqual(read(first, second).items);
  });

  test('a cut-off file gives what came before the cut, and says so', async () => {
    const items = await collect(parseStream([frames.subarray(0, -9)]));
    expect(items.map((item) => item.text ?? item.reason ?? item.kind)).toEqual([
      'session_start',
      'One.',
      'damaged zstd data: unexpected EOF',
    ]);
  });
});
