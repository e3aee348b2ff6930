import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { PassThrough } from 'node:stream';
import { captureTo, findAdapter, LogCapture, ndjsonSink, parseFile, toNdjson, verifyLog } from '@memscribe/capture';
import { renderJsonSchema } from '@memscribe/core/schema';
import { bless, conformanceSuite, listFixtures, staleGoldens } from '@memscribe/testkit';
import { describe, expect, test } from 'vitest';
import { ClaudeLog } from './support/logs.ts';
import { collect, scratch, scratchFile } from './support/scratch.ts';

const BAN = 'fixtures/codex/0.177.3/ban.jsonl';

test('the wire contract is frozen', () => {
  const advice = 'The contract changed. Announce it in CHANGELOG.md, then run "npm run bless -- schema".';
  expect(renderJsonSchema(), advice).toBe(readFileSync('schema/v1.schema.json', 'utf8'));
});

test('a sink gets what parseFile gives', async () => {
  const stream = new PassThrough({ encoding: 'utf8' });
  const written = stream.toArray();
  expect(await captureTo(ndjsonSink(stream), BAN)).toEqual({ source: 'codex', records: 23, unknownRecords: 0 });
  stream.end();
  expect((await written).join('')).toBe(toNdjson(await collect(parseFile(BAN))));
});

test('while tailing, a half-written line waits and an open edit stays open', () => {
  const log = Buffer.from(new ClaudeLog().user('Go.').edit().text);
  const capture = new LogCapture(findAdapter('claude_code'));
  expect(capture.write(log.subarray(0, -5)).map((item) => item.kind)).toEqual([
    'session_start',
    'user_turn',
    'tool_call',
  ]);
  expect(capture.write(log.subarray(-5)).map((item) => item.node ?? item.kind)).toEqual([
    'tool_result',
    'file_edit',
    'episode',
  ]);
});

describe("a third party's adapter for a JSON document", () => {
  const facts = {
    variant: 'notes/1',
    tool_version: null,
    parent_session_id: null,
    parent_call_id: null,
    continues: null,
  };
  const notes = {
    source: 'notes',
    privateFields: [['draft']],
    container: {
      matches: (head) => Buffer.from(head).includes('"notes"'),
      async *records(path, port) {
        yield* JSON.parse(await port.readText(path)).notes;
      },
    },
    discover: async () => [],
    hints: async (path) => ({ session: path.split('/').at(-1) }),
    schemaFingerprint: () => null,
    streamKey: (record) => record.id,
    createState: (_opening, hints) => hints,
    locate: (record, state) => ({
      session: { ...facts, id: state.session },
      id: record.id ?? null,
      parent_id: null,
      timestamp: null,
    }),
    toEvents: ({ text }) => [{ kind: 'user_turn', origin: 'human', command: null, mid_turn: false, text, parts: [] }],
  };
  const document = JSON.stringify({ notes: [{ id: 'n1', text: 'Never use lodash.', draft: 'unsent' }] }, null, 2);

  test('goes through the same driver and pipeline', async () => {
    const items = await collect(parseFile(scratchFile(document, 'monday'), { adapters: [notes] }));
    expect(items[0]).toMatchObject({
      session_id: 'monday',
      raw: '{"id":"n1","text":"Never use lodash."}',
      provenance: { record: 0, line: null, byte_offset: null },
    });
    expect(items.at(-1)).toMatchObject({ node: 'decision', source: 'notes', is_ban: true });
  });

  test('is caught by verify when it is not deterministic', async () => {
    let calls = 0;
    const counting = { ...notes, toEvents: () => [{ kind: 'metadata', type: String(calls++) }] };
    const rulesBroken = async (adapter) =>
      (await verifyLog(scratchFile(document), { as: adapter })).violations.map(({ rule }) => rule);
    expect([await rulesBroken(notes), await rulesBroken(counting)]).toEqual([[], ['deterministic']]);
  });

  test('fails conformance until its goldens are accepted', async () => {
    const root = scratch({ 'fixtures/notes/1/ban.json': document });
    const [golden] = conformanceSuite({ root, adapter: notes });
    const stale = await staleGoldens(listFixtures(root, [notes])[0]);
    expect(await bless(stale, async ({ path }) => path.endsWith('events.json'))).toBe(1);
    await expect(golden.run()).rejects.toThrow('ban.nodes.json');
    await bless(stale, async () => true);
    await expect(golden.run()).resolves.toBeUndefined();
  });
});

test('the built package has types, and its main entry loads no dependency', () => {
  const cwd = scratch({
    'use.mts': `import { type CaptureEvent, isNode, parseFile } from 'memscribe';
      import { asString } from 'memscribe/adapter-kit';
      import { captureEventSchema } from 'memscribe/schema';
      import { SCENARIOS } from 'memscribe/testkit';
      for await (const item of parseFile(asString('a') ?? '')) if (!isNode(item)) captureEventSchema.parse(item satisfies CaptureEvent);
      // @ts-expect-error
      const kind: CaptureEvent['kind'] = SCENARIOS.ban?.expectation ?? 'no such kind';`,
  });
  mkdirSync(`${cwd}/node_modules`);
  symlinkSync(resolve('.'), `${cwd}/node_modules/memscribe`);
  const options = [
    '--strict',
    '--noEmit',
    '--module',
    'nodenext',
    '--typeRoots',
    resolve('node_modules/@types'),
    '--types',
    'node',
  ];
  execFileSync(process.execPath, [resolve('node_modules/typescript/bin/tsc'), ...options, 'use.mts'], {
    cwd,
    stdio: 'inherit',
  });

  const importsOf = (file) =>
    Array.from(readFileSync(`dist/${file}`, 'utf8').matchAll(/^import .*"(.+)";$/gm)).flatMap(([, name]) =>
      name.startsWith('./') ? importsOf(name) : name,
    );
  expect(importsOf('schema.js')).toContain('zod');
  expect(importsOf('index.js').filter((name) => !name.startsWith('node:'))).toEqual([]);
});
