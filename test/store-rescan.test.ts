import { rmSync } from 'node:fs';
import { forget, rescan } from '@memscribe/store';
import { describe, expect, test } from 'vitest';
import { BatchWriter, readBatch } from '../packages/store/src/records/batches.ts';
import { fixture, newHome, Talk } from './support/kept-text.ts';
import { FAKE_TOKEN, memscribe } from './support/scratch.ts';
import { ENGINES } from './support/stores.ts';

const WORD = 'zanzibar7';
const withPattern = (pattern = 'zanzibar\\d') => ({ rules: { redact: { patterns: [{ label: 'client', pattern }] } } });
const talk = (id = 'a', fields = {}) =>
  new Talk(id, fields).turn(`Let's use ${WORD} for this.`, `Noted: ${WORD}`).edit('/repo/a.ts', 'old', WORD);
const idsOf = async (at) => (await at.items()).map((item) => item.id ?? item.event_id);
const decisionsOf = async (at) => (await at.items()).filter(({ node }) => node === 'decision');

async function homeWith(engine, ...logs) {
  const at = await newHome(engine);
  const paths = logs.map((log) => at.put(log));
  await at.sync();
  return { ...at, deleteLogs: () => paths.map((path) => rmSync(path)) };
}

describe.each(ENGINES)('rescan on %s', (engine) => {
  test('the preview counts by label and shows no secret, and declining changes nothing', async () => {
    const at = await homeWith(engine, talk(), new Talk('b').turn(`${WORD} ${WORD}`), new Talk('c').turn('Clean.'));
    const before = await at.dump();
    const preview = await rescan((await at.open(withPattern())).store, {}, async () => false);
    expect(preview).toMatchObject({
      sessions: 2,
      isApplied: false,
      labels: [{ label: 'client', matches: 5, sessions: 2 }],
    });
    expect(preview.labels[0].examples[0]).toEqual({
      session_id: 'a',
      context: "Let's use [REDACTED:client] for this.",
    });
    expect(JSON.stringify(preview)).not.toContain(WORD);
    expect(await at.dump()).toBe(before);
  });

  test('the text leaves records, vanished ones, copies, hints, places and the index, and the ids stay', async () => {
    const log = talk('a', { cwd: `/srv/${WORD}` }).turn(`Undone ${WORD}.`);
    const subagent = log.subagent('1').turn('Look.');
    const at = await newHome(engine);
    at.write(`.claude/projects/p/${subagent.id}.meta.json`, JSON.stringify({ toolUseId: WORD }));
    const paths = [log, subagent, log.fork('b').turn('Go on.')].map((each) => at.put(each));
    await at.sync();
    log.records.length -= 2;
    at.put(log);
    await at.sync();
    for (const path of paths) rmSync(path);
    const ids = await idsOf(at);
    expect(await at.holdersOf(WORD)).toEqual(
      expect.arrayContaining(['logs', 'batches', 'sessions', 'nodes', 'search']),
    );

    const { store } = await at.open(withPattern());
    expect(await rescan(store)).toMatchObject({ isApplied: true, sessions: 3 });
    expect(await at.holdersOf(WORD)).toEqual([]);
    expect(await idsOf(at)).toEqual(ids);
    expect(await rescan(store)).toMatchObject({ isApplied: false, sessions: 0, labels: [] });
  });

  test('afterwards the log can grow, and nothing comes twice or comes back', async () => {
    const log = talk();
    const at = await homeWith(engine, log);
    const strict = await at.open(withPattern());
    await rescan(strict.store);
    at.grow(log, `Again ${WORD}.`);
    await strict.sync();
    expect(await at.prompts()).toEqual(["Let's use [REDACTED:client] for this.", 'Again [REDACTED:client].']);
    expect(await at.holdersOf(WORD)).toEqual([]);
  });

  test('it applies a gate rule that was added, or taken away', async () => {
    const at = await homeWith(engine, new Talk('a').turn('ADR: queues over polling.').edit());
    const gated = await at.open({ rules: { gate: { rules: [{ id: 'adr', pattern: 'ADR:', decision: true }] } } });
    expect(await decisionsOf(gated)).toEqual([]);
    expect((await rescan(gated.store)).decisions).toEqual({ gained: 1, lost: 0 });
    expect(await decisionsOf(at)).toHaveLength(1);
    expect((await rescan(at.store)).decisions).toEqual({ gained: 0, lost: 1 });
    expect(await decisionsOf(at)).toEqual([]);
  });

  test('a pattern that matches ids too leaves them, and takes the rest', async () => {
    const at = await homeWith(engine, talk());
    const ids = await idsOf(at);
    await rescan((await at.open(withPattern('a-\\d|zanzibar'))).store);
    expect(await idsOf(at)).toEqual(ids);
    expect(await at.holdersOf(WORD)).toEqual([]);
  });

  test('a pattern that would leave records unreadable is not applied', async () => {
    const at = await homeWith(engine, talk());
    const before = await at.dump();
    const result = await rescan((await at.open(withPattern('message'))).store);
    expect(result).toMatchObject({ isApplied: false, skipped: { ids: ['a'] } });
    expect(await at.dump()).toBe(before);
  });

  test('in a shared store it takes only your own sessions, unless told', async () => {
    const at = await homeWith(engine, talk('a'), talk('b'));
    await at.run("UPDATE logs SET captured_by = 'other' WHERE session_id = 'b'");
    const { store } = await at.open(withPattern());
    expect((await rescan({ ...store, machine: 'here' })).sessions).toBe(1);
    expect(await at.prompts()).toEqual(["Let's use [REDACTED:client] for this.", `Let's use ${WORD} for this.`]);
    await rescan(store, { capturedBy: 'other' });
    expect(await at.holdersOf(WORD)).toEqual([]);
  });
});

describe.each(ENGINES)('a new pattern without a rescan, on %s', (engine) => {
  const side = { isSidechain: true, parentUuid: null };
  test.each([
    ['an append', (at, log) => at.grow(log, 'More.')],
    ['a rewrite', (at, log) => at.put(Object.assign(log, { records: log.records.toSpliced(2, 2) }))],
    ["a fork's arrival", (at, log) => at.put(log.fork('b').turn('Go on.'))],
    ['forgetting a guest', (_, __, { store }) => forget(store, { sessions: ['agent-'] })],
    ['an upgrade', (at) => at.run('UPDATE logs SET derived_by = 0')],
  ])('%s changes no stored record, and all output obeys the pattern', async (_, change) => {
    const log = talk().user('Look.', side).user('Next.', { parentUuid: 'a-3' });
    const at = await homeWith(engine, log);
    const texts = async () =>
      (await at.items()).flatMap(({ session_id, raw }) => (session_id === 'a' && raw?.includes(WORD) ? raw : []));
    const before = await texts();
    expect(before).toHaveLength(3);
    const strict = await at.open(withPattern());
    await change(at, log, strict);
    await strict.sync();
    expect(await texts()).toEqual(before);
    expect(JSON.stringify(await strict.items())).not.toContain(WORD);
  });

  test('forgetting a guest changes no node of its host', async () => {
    const at = await homeWith(engine, talk().user('Look.', side));
    const before = await decisionsOf(at);
    expect(JSON.stringify(before)).toContain(WORD);
    await forget((await at.open(withPattern())).store, { sessions: ['agent-'] });
    expect(await decisionsOf(at)).toEqual(before);
  });
});

describe.each(ENGINES)('after an upgrade, on %s', (engine) => {
  /** As a version would have left it that missed a kind of secret and all decisions. */
  async function outdated(step) {
    const at = await homeWith(engine, new Talk('a').turn("Let's use Postgres.", 'The key is PLACEHOLDER').edit());
    at.deleteLogs();
    const [ids, [batch]] = [await idsOf(at), await at.rows('SELECT * FROM batches')];
    const writer = new BatchWriter();
    for (const record of readBatch(batch))
      writer.add({ ...record, text: record.text.replace('PLACEHOLDER', FAKE_TOKEN) });
    await at.run('UPDATE batches SET data = ?', writer.take()[0].data);
    await at.run("DELETE FROM nodes WHERE node = 'decision'");
    await at.run('UPDATE sessions SET title = ?', FAKE_TOKEN);
    await at.run('UPDATE logs SET derived_by = derived_by + ?', step);
    return { at, ids };
  }

  test('a session whose log is gone is derived again, with the same ids', async () => {
    const { at, ids } = await outdated(-1);
    await at.sync();
    expect(await idsOf(at)).toEqual(ids);
    expect(await decisionsOf(at)).toHaveLength(1);
    expect(await at.holdersOf(FAKE_TOKEN)).toEqual([]);
  });

  test('a failure halfway leaves it as it was', async () => {
    const { at } = await outdated(-1);
    const before = await at.dump();
    await at.run('ALTER TABLE anchors RENAME COLUMN print TO lost');
    await expect(at.sync()).rejects.toThrow('print');
    expect(await at.dump()).toBe(before);
  });

  test('what a newer version has derived is changed by no sync and no rescan', async () => {
    const { at } = await outdated(1);
    const tables = () => Promise.all(['logs', 'batches', 'nodes', 'sessions'].map(at.table));
    const before = await tables();
    at.put(new Talk('a').turn("Let's use Postgres.", 'The key is PLACEHOLDER').edit().turn('More.'));
    expect((await at.sync()).tools[0].refused.newer).toBe(1);
    expect((await rescan(at.store)).skipped.newer).toEqual(['a']);
    expect(await tables()).toEqual(before);
  });
});

test('with unchanged rules, a rescan finds nothing in real logs', async () => {
  const at = await newHome('sqlite');
  for (const name of ['rewind_compaction', 'rewind_compaction.continued', 'subagent_thread', 'subagent_thread.child'])
    at.write(`.codex/sessions/rollout-${name}.jsonl`, fixture(`codex/0.177.3/${name}.jsonl`));
  at.write('.claude/projects/p/a.jsonl', fixture('claude_code/2.1.358/rewind_compaction.jsonl'));
  await at.sync();
  expect(await at.ids()).toHaveLength(4);
  expect(await rescan(at.store)).toMatchObject({ sessions: 0, skipped: { ids: [] } });
});

test('memscribe rescan shows a preview without escape codes, and rewrites only with --yes', async () => {
  const at = await homeWith('sqlite', new Talk('a').turn(`\x9b2J ask ${WORD} first`));
  at.write('.config/memscribe/memscribe.toml', "[[redact.patterns]]\nlabel = 'client'\npattern = 'zanzibar\\d'\n");
  const run = (...args) => memscribe(['rescan', '--db', at.location, ...args], { env: { HOME: at.home } });
  const { status, stdout } = run();
  expect(status).toBe(2);
  expect(stdout).toMatch(/^client: 1 match in 1 session\n {2}a {2}.* ask \[REDACTED:client\] first\n1 session would/);
  expect(stdout).not.toContain('\x9b');
  expect(JSON.parse(run('--dry-run', '--yes', '--json').stdout)).toMatchObject({ sessions: 1, isApplied: false });
  expect(await at.holdersOf(WORD)).toContain('batches');
  expect(run('--yes')).toMatchObject({ status: 0, stdout: expect.stringContaining('Rewrote 1 session.') });
  expect(await at.holdersOf(WORD)).toEqual([]);
});
