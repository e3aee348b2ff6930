import { mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ADAPTERS } from '@memscribe/capture';
import { DERIVATION } from '@memscribe/capture/staged';
import { driftOf, sync } from '@memscribe/store';
import { createDatabase, listFixtures, withCopy } from '@memscribe/testkit';
import { describe, expect, test, vi } from 'vitest';
import { append, bySession, newArchive, parsed, put } from './support/archive.ts';
import { claudeTurn, claudeTurns, geminiDocument, hermesDatabase, promptOf, range } from './support/histories.ts';
import { ClaudeLog, toLines } from './support/logs.ts';
import { FAKE_TOKEN, scratch, scratchFile } from './support/scratch.ts';
import { ENGINES } from './support/stores.ts';

vi.mock('../packages/store/src/rewrite/stretch-size.ts', () => ({ STRETCH_SIZE: 200_000 }));

const CLAUDE = 'claude_code';
const FIXTURES = listFixtures('.', ADAPTERS).map((fixture) => [fixture.name, fixture]);
const GROWTH_STEPS = 3;
const ID_PATTERN = String.raw`[0-9a-f]{8}-[0-9a-f-]{27}|[0-9a-f]{32,}|(call|toolu|msg|ses|prt)_[0-9a-zA-Z]*[0-9]\w*`;
const withPattern = (pattern) => ({ redact: { patterns: [{ label: 'own', pattern }] } });

const ownItems = ({ items }) =>
  bySession(items.filter((item) => item.rule_id !== 'subagent')).map((item) =>
    // Only the store can tell which session a fork in OpenCode 1.x comes from.
    item.variant === 'opencode/1' && item.continues ? { ...item, continues: null } : item,
  );
/** A document's record keeps the number that it had when it was first seen. */
const unnumbered = (view) =>
  ownItems(view).map((item) => (item.provenance?.line === null ? { ...item, provenance: null } : item));
/** Telemetry has no ids for its records, which are known by a digest. */
const idsOf = (view) =>
  ownItems(view).map(({ kind, node, source, session_id, call_id, parent_session_id, event_id, id }) => ({
    ...{ kind, node, session_id, call_id, parent_session_id },
    ...(source !== 'otel' && { event_id, id }),
  }));

describe.each(ENGINES)('on %s', (engine) => {
  // The engines do not differ by tool, and a new schema takes a while.
  const fixtures = FIXTURES.filter(([name]) => engine === 'sqlite' || name.includes('rewind'));

  describe.each(fixtures)('%s', (_name, fixture) => {
    const { source } = fixture.adapter;

    test('is replayed as it is parsed, at once or as it grows, and again changes nothing', () =>
      withCopy(fixture, async (path) => {
        const [bytes, expected] = [readFileSync(path), await parsed(source, path)];
        const archive = await newArchive(engine);
        await archive.syncFiles(source, path);
        const again = await archive.syncFiles(source, put(path, bytes));
        expect(again).toMatchObject({ problems: [], tools: [{ changedLogs: 1, records: 0, sessions: 0 }] });
        expect(ownItems(await archive.read())).toEqual(ownItems(expected));
        // A database is never seen half-written.
        if (fixture.path.endsWith('.sql')) return;

        const grown = await newArchive(engine);
        for (const step of range(1, GROWTH_STEPS + 1)) {
          const size = Math.ceil((bytes.length * step) / GROWTH_STEPS);
          // Nothing tells a half-written line of Markdown from a whole one.
          const end = source === 'aider' ? bytes.indexOf('\n', size - 1) + 1 : size;
          await grown.syncFiles(source, put(path, bytes.subarray(0, end)));
        }
        expect(unnumbered(await grown.read())).toEqual(unnumbered(expected));
      }));

    if (!/happy_path|rewind|undo|subagent|fork/.test(fixture.name)) return;
    test('keeps its ids under a pattern that matches them', () =>
      withCopy(fixture, async (path) => {
        const rules = withPattern(ID_PATTERN);
        const archive = await newArchive(engine, { rules });
        await archive.syncFiles(source, path);
        expect(idsOf(await archive.read())).toEqual(idsOf(await parsed(source, path, { rules })));
      }));
  });

  test('a log that grows by a few bytes at a time ends as one sync does', async () => {
    const [archive, path] = [await newArchive(engine), scratchFile('')];
    const bytes = Buffer.from(`\uFEFF${toLines(claudeTurn(0)).replaceAll('\n', '\r\n')}`);
    for (let start = 0; start < bytes.length; start += 11)
      await archive.syncFiles(CLAUDE, append(path, bytes.subarray(start, start + 11)));
    expect((await archive.read()).items).toEqual((await parsed(CLAUDE, path)).items);
  });

  test('a document that is caught before it names its session leaves no second one', async () => {
    const { sessionId, requests, ...header } = JSON.parse(
      readFileSync('fixtures/vscode/json/happy_path_decision_then_edits.json', 'utf8'),
    );
    const text = JSON.stringify({ ...header, requests: [...requests, { requestId: 'cut' }], sessionId });
    const [archive, path] = [await newArchive(engine), scratchFile(text.slice(0, text.indexOf('"cut"')), 'chat.json')];
    await archive.syncFiles('vscode', path);
    expect((await archive.read()).prompts).toHaveLength(1);
    await archive.syncFiles('vscode', put(path, text));
    expect((await archive.read()).items).toEqual((await parsed('vscode', path)).items);
  });

  describe('a pattern of the user', () => {
    test('takes what is no id out of the stored record', async () => {
      const archive = await newArchive(engine, { rules: withPattern('ACME-[0-9]+') });
      const args = { id: 'ACME-2', customer_id: 'ACME-3', message_id: FAKE_TOKEN };
      await archive.syncFiles(
        CLAUDE,
        scratchFile(new ClaudeLog().user('ACME-4', { uuid: 'ACME-1' }).call('Find', args).text),
      );
      const bare = await newArchive(engine, { location: archive.store.options.location });
      const text = JSON.stringify((await bare.read()).items);
      expect(new Set(text.match(/ACME-\d|ghp_/g))).toEqual(new Set(['ACME-1']));
    });

    test('that is added later makes no record look new', async () => {
      const [archive, path] = [await newArchive(engine), scratchFile(toLines(claudeTurns([0, 1])))];
      await archive.syncFiles(CLAUDE, path);
      const rules = withPattern(String.raw`MySQL|t\d\.\d`);
      const later = await newArchive(engine, { location: archive.store.options.location, rules });
      expect((await later.syncFiles(CLAUDE, append(path, toLines(claudeTurn(2, { after: 1 }))))).tools[0].records).toBe(
        4,
      );
      expect((await later.read()).items).toEqual((await parsed(CLAUDE, path, { rules })).items);
    });
  });

  describe('a log longer than its saved state, and than a stretch', () => {
    const LONG = claudeTurns(range(0, 450));
    const waiting = new ClaudeLog().call('Write', { file_path: '/repo/late.ts', content: 'x' }).result('Created.');
    const [call, result] = waiting.records.map((record) => ({ ...record, parentUuid: 't0.3' }));

    async function stored() {
      const [archive, path] = [await newArchive(engine), scratchFile(toLines(LONG.toSpliced(4, 0, call)))];
      await archive.syncFiles(CLAUDE, path);
      return { archive, path };
    }

    test.each([
      ['a repeat of an old record', LONG.slice(0, 3)],
      ['a rewind to an old turn', claudeTurn(900, { after: 3 })],
      ['a rewind to a late turn', claudeTurn(900, { after: 448 })],
      ['a late result', [result]],
      ['more of an old response', [{ ...LONG[1], uuid: 'more', parentUuid: 't449.3' }]],
      ['more than a stretch', claudeTurns(range(449, 900)).slice(4)],
    ])('takes %s', async (_what, records) => {
      const { archive, path } = await stored();
      await archive.syncFiles(CLAUDE, append(path, toLines(records)));
      expect((await archive.read()).items).toEqual((await parsed(CLAUDE, path)).items);
    });

    test('is not read again for an append, nor after a rewrite', async () => {
      const { archive, path } = await stored();
      await archive.syncFiles(CLAUDE, put(path, toLines(LONG.slice(4))));
      const before = await archive.rows('SELECT position FROM nodes ORDER BY position');
      // Only one who reads the old part can tell that this has changed.
      put(path, toLines(LONG.slice(4)).replace('Choice1 ', 'ChoiceX '));
      for (const turn of [450, 451])
        await archive.syncFiles(CLAUDE, append(path, toLines(claudeTurn(turn, { after: turn - 1 }))));
      expect((await archive.rows('SELECT position FROM nodes ORDER BY position')).slice(0, before.length)).toEqual(
        before,
      );
      expect((await archive.read()).prompts).toEqual(range(0, 452).map(promptOf));
    });
  });

  describe('a file that changes between its reading and the commit', () => {
    async function syncWith(archive, source, path, meanwhile) {
      const { engine: target } = archive.store;
      const write = target.write.bind(target);
      vi.spyOn(target, 'write').mockImplementationOnce(async (work) => {
        await meanwhile();
        return write(work);
      });
      return archive.syncFiles(source, path);
    }

    test('is stored as it was read, if it is gone', async () => {
      const [archive, path] = [await newArchive(engine), scratchFile(geminiDocument([0]))];
      expect((await syncWith(archive, 'gemini', path, () => rmSync(path))).problems).toEqual([]);
      expect((await archive.read()).prompts).toEqual([promptOf(0)]);
    });

    test.each([
      ['a log', CLAUDE, (turns) => toLines(claudeTurns(turns)), toLines(claudeTurn(3, { after: 2 })), [0, 2, 3]],
      ['a document', 'gemini', geminiDocument, '\n', [0, 2]],
    ])('%s has its lost turn retracted by the next sync', async (_what, source, textOf, more, turns) => {
      const [archive, path] = [await newArchive(engine), scratchFile(textOf([0, 1]))];
      await archive.syncFiles(source, path);
      await syncWith(archive, source, put(path, textOf([0, 2])), () => append(path, more));
      await archive.syncFiles(source, path);
      expect((await archive.read()).live.prompts).toEqual(turns.map(promptOf));
    });

    test("does not undo another writer's later reading", async () => {
      const [archive, path] = [await newArchive(engine), scratchFile(geminiDocument([0]))];
      const other = await newArchive(engine, { location: archive.store.options.location });
      await archive.syncFiles('gemini', path);
      await syncWith(archive, 'gemini', put(path, geminiDocument([0, 1])), async () => {
        await other.syncFiles('gemini', path);
        await other.syncFiles('gemini', put(path, geminiDocument([0, 2])));
      });
      expect((await archive.read()).live.prompts).toEqual([0, 2].map(promptOf));
    });
  });

  test('a transaction that is rolled back and run again stores an append once', async () => {
    const [archive, path] = [await newArchive(engine), scratchFile(toLines(claudeTurns(range(0, 450))))];
    const write = archive.store.engine.write.bind(archive.store.engine);
    vi.spyOn(archive.store.engine, 'write').mockImplementation((work) =>
      write((sql) => work(sql).then(() => Promise.reject(new Error('rolled back')))).catch(() => write(work)),
    );
    await archive.syncFiles(CLAUDE, path);
    expect((await archive.read()).items).toEqual((await parsed(CLAUDE, path)).items);
    // A whole reading would have left its digest.
    expect(await archive.rows('SELECT digest FROM logs')).toEqual([{ digest: null }]);
  });

  test('what a later version has derived is left alone, and what an earlier one has is derived again', async () => {
    const [archive, path] = [await newArchive(engine), scratchFile(toLines(claudeTurns([0, 1])))];
    await archive.syncFiles(CLAUDE, path);
    const { items } = await archive.read();
    const run = (statement) => archive.store.engine.write((sql) => sql.script(statement));
    await run(`UPDATE logs SET derived_by = ${DERIVATION + 1}, is_stale = 1; UPDATE cursors SET state = 'new'`);
    for (const turns of [[0, 1, 2], [0]]) {
      const report = await archive.syncFiles(CLAUDE, put(path, toLines(claudeTurns(turns))));
      expect(report).toMatchObject({ problems: [], tools: [{ records: 0, refused: { newer: 1 } }] });
    }
    expect((await archive.read()).items).toEqual(items);
    await run(`UPDATE logs SET derived_by = ${DERIVATION - 1}; DELETE FROM nodes`);
    await archive.syncFiles(CLAUDE);
    expect((await archive.read()).items).toEqual(items);
  });

  test('an unreadable, vanishing or garbage file stops nothing else', async () => {
    const archive = await newArchive(engine);
    const home = scratch({ garbage: Buffer.from([0, 255, 10, 123, 10]), gone: '{}', good: toLines(claudeTurn(0)) });
    mkdirSync(join(home, 'folder'));
    const logs = ['missing', 'folder', 'garbage', 'gone', 'good'].map((name) => ({
      source: CLAUDE,
      path: join(home, name),
    }));
    const { problems } = await sync(archive.store, {
      logs,
      onProgress: () => rmSync(join(home, 'gone'), { force: true }),
    });
    expect(problems).toEqual(['folder', 'gone', 'missing'].map((name) => expect.stringContaining(join(home, name))));
    expect((await archive.read()).prompts).toEqual([promptOf(0)]);
  });

  test.each([[[0, 2]], [[0]]])(
    'a log that is moved and rewritten to %j is the same log, though a hook sees it first',
    async (turns) => {
      const archive = await newArchive(engine);
      const home = scratch({ '.claude/projects/a/s1.jsonl': toLines(claudeTurns([0, 1])) });
      await archive.syncHome(home);
      renameSync(join(home, '.claude/projects/a'), join(home, '.claude/projects/b'));
      await archive.syncFiles(CLAUDE, put(join(home, '.claude/projects/b/s1.jsonl'), toLines(claudeTurns(turns))));
      await archive.syncHome(home);
      const { prompts, live } = await archive.read();
      expect([prompts, live.prompts]).toEqual([[0, 1, ...turns.slice(1)].map(promptOf), turns.map(promptOf)]);
    },
  );

  test('a change to one session of a database touches no other, and a deleted one stays unretracted', async () => {
    const [archive, path] = [await newArchive(engine), join(scratch(), 'state.db')];
    const sessions = Object.fromEntries(range(0, 210).map((turn) => [`s${turn}`, [turn]]));
    await createDatabase(path, hermesDatabase(sessions));
    await archive.syncFiles('hermes', path);
    delete sessions.s7;
    await createDatabase(path, hermesDatabase({ ...sessions, s5: [5, 300] }));
    await archive.syncFiles('hermes', put(path, readFileSync(path)));
    expect((await archive.read({ emit: 'nodes' })).standing('episode')).toHaveLength(211);
    const changed = 'SELECT session_id FROM logs WHERE revision > (SELECT min(revision) FROM logs)';
    expect(await archive.rows(changed)).toEqual([{ session_id: 's5' }]);
  });

  const more = (count, fields) => range(0, count).reduce((log) => log.add(fields), new ClaudeLog()).records;
  test.each([
    ['healthy turns', claudeTurn(1, { after: 0 }), null],
    ['bookkeeping', more(20, { type: 'file-history-snapshot' }), null],
    ['a record of a new type', [...claudeTurn(1, { after: 0 }), { type: 'hologram' }], 'unknown records'],
    ['many records without a turn', more(200, { type: 'hologram' }), 'no turns'],
  ])('drift after %s', async (_what, records, drift) => {
    const [archive, path] = [await newArchive(engine), scratchFile(toLines(claudeTurn(0)))];
    await archive.syncFiles(CLAUDE, path);
    expect(driftOf((await archive.syncFiles(CLAUDE, append(path, toLines(records)))).tools[0])).toBe(drift);
  });

  test('a new log in a format that is not known is drift', async () => {
    const archive = await newArchive(engine);
    expect(driftOf((await archive.syncFiles(CLAUDE, scratchFile('{"role":"person"}\n'))).tools[0])).toBe('no turns');
  });
});
