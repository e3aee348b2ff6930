import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { forget } from '@memscribe/store';
import { createDatabase } from '@memscribe/testkit';
import { describe, expect, test } from 'vitest';
import { printOf } from '../packages/store/src/records/digests.ts';
import { fixture, newHome, Talk } from './support/kept-text.ts';
import { CodexLog } from './support/logs.ts';
import { CLI, memscribe } from './support/scratch.ts';
import { ENGINES } from './support/stores.ts';

const WORD = 'zanzibar';
const secret = () => new Talk('a').turn(`Let's use ${WORD}.`, `${WORD} it is.`).edit('/repo/a.ts', 'old', WORD);
const other = () => new Talk('z').turn('Something else.');
const gone = async (at, filter) => (await forget(at.store, filter)).map(({ session_id }) => session_id);
const inYear = (year) => ({ timestamp: `${year}-01-01T00:00:00.000Z` });

async function homeWith(engine, ...logs) {
  const at = await newHome(engine);
  for (const log of logs) at.put(log);
  await at.sync();
  return at;
}

describe.each(ENGINES)('forget on %s', (engine) => {
  test('the text leaves every table, the index and the files, while another connection is open', async () => {
    const at = await homeWith(engine, secret(), other());
    const watcher = await at.open();
    expect(await watcher.holdersOf(WORD)).toEqual(expect.arrayContaining(['search', 'batches', 'nodes', 'turns']));
    expect(await gone(at, { sessions: ['a'] })).toEqual(['a']);
    expect(await watcher.holdersOf(WORD)).toEqual([]);
    expect(await watcher.prompts()).toEqual(['Something else.']);
  });

  test('it stays gone when its log grows, moves or is rewritten', async () => {
    const log = secret();
    const at = await homeWith(engine, log, other());
    await gone(at, { sessions: ['a'] });
    const changes = [
      () => at.grow(log, `More ${WORD}.`),
      () => rmSync(at.put(log)) ?? at.put(log, 'moved'),
      () => at.put(Object.assign(log, { records: log.records.slice(4) }), 'moved'),
    ];
    for (const change of changes) {
      change();
      expect((await at.sync()).tools[0].refused.forgotten).toBe(1);
      expect(await at.ids()).toEqual(['z']);
    }
    expect(await at.holdersOf(WORD)).toEqual([]);
  });

  test('subagents and forks go too, with those of their own', async () => {
    const log = secret();
    const fork = log.fork('b').turn('Go on.');
    const family = [log, log.subagent('1').turn('Look.'), fork, fork.subagent('2').turn('Look again.')];
    const at = await homeWith(engine, ...family, fork.fork('c').turn('And on.'), other());
    expect(await gone(at, { sessions: ['a'] })).toEqual(['a', 'agent-1@a', 'agent-2@b', 'b', 'c']);
    expect(await at.ids()).toEqual(['z']);
    expect(await at.holdersOf(WORD)).toEqual([]);
  });

  test('so do those that turn up later', async () => {
    const log = secret();
    const at = await homeWith(engine, log, other());
    await gone(at, { sessions: ['a'] });
    const fork = log.fork('b').turn('Go on.');
    for (const late of [log.subagent('1').turn(WORD), fork, fork.subagent('2').turn(WORD)]) at.put(late);
    await at.sync();
    expect(await at.ids()).toEqual(['z']);
  });

  test('a fork that a cut-off sync has not yet related goes too', async () => {
    const at = await homeWith(engine, secret(), secret().fork('b').turn('Go on.'));
    await at.run("UPDATE logs SET relations = '{}', is_stale = 1");
    await at.run('UPDATE sessions SET continues = NULL, has_copies = 0');
    expect(await gone(at, { sessions: ['a'] })).toEqual(['a', 'b']);
  });

  test('forgetting a fork or a subagent keeps the original, which goes on being stored', async () => {
    const log = secret();
    const fork = log.fork('b').turn('Try quokka.');
    const at = await homeWith(engine, log, fork, log.subagent('1').turn('Look at quokka.'));
    // Each stretch of a long log begins with an anchor, so a fork may have one in its copy that the original lacks.
    const anchor = "INSERT INTO anchors SELECT CAST(? AS BIGINT), id FROM logs WHERE session_id = 'b'";
    await at.run(anchor, printOf('claude_code a-1'));
    expect(await gone(at, { sessions: ['b', 'agent-1'] })).toEqual(['agent-1@a', 'b']);
    expect(await at.holdersOf('quokka')).toEqual([]);
    rmSync(at.put(log));
    at.put(log.fork('c').turn('Another way.'));
    at.put(log.turn('Later.'), 'moved');
    await at.sync();
    expect(await at.prompts()).toEqual([`Let's use ${WORD}.`, 'Later.', 'Another way.']);
  });

  test.each(['before', 'after'])('a Codex fork that is stored %s goes with its original', async (when) => {
    const at = await newHome(engine);
    const fork = fixture('codex/0.120.0/fork.jsonl');
    const id = JSON.parse(fork.split('\n')[0]).payload.forked_from_id;
    at.write('.codex/sessions/rollout-1.jsonl', new CodexLog({ id }).prompt('Hello.').text);
    if (when === 'before') at.write('.codex/sessions/rollout-2.jsonl', fork);
    await at.sync();
    expect(await gone(at, { sessions: [id] })).toHaveLength(when === 'before' ? 2 : 1);
    at.write('.codex/sessions/rollout-2.jsonl', fork);
    await at.sync();
    expect(await at.ids()).toEqual([]);
  });

  test("a subagent inside its parent's log goes alone, also while it is still writing", async () => {
    const log = new Talk('a', { version: '1.0.69' }).user('Start.').call('Task', { prompt: 'Look.' });
    const side = { isSidechain: true };
    log.user('Look.', { ...side, parentUuid: null }).assistant(`Found ${WORD}.`, {}, side);
    const at = await homeWith(engine, log);
    const [, subagent] = await at.ids();
    expect(await gone(at, { sessions: [subagent] })).toEqual([subagent]);
    for (const reply of ['More', 'Yet more']) {
      at.put(log.assistant(`${reply} ${WORD}.`, {}, side));
      await at.sync();
      expect(await at.holdersOf(WORD)).toEqual([]);
    }
    at.put(log.user('Next.', { parentUuid: 'a-1' }));
    await at.sync();
    expect(await at.prompts()).toEqual(['Start.', 'Next.']);
  });

  test.each([
    ['a parent', 0, []],
    ['a subagent', 1, [0]],
  ])('%s inside a database', async (_, index, left) => {
    const at = await newHome(engine);
    const path = at.write('.local/share/opencode/opencode.db', '');
    await createDatabase(path, fixture('opencode/1.19.5/subagent_thread.sql'));
    await at.sync();
    const ids = (await at.ids()).reverse();
    await gone(at, { sessions: [ids[index]] });
    await createDatabase(path, "UPDATE session SET title = 'Renamed'; CREATE TABLE more (n)");
    expect((await at.sync()).tools[0].changedLogs).toBe(1);
    expect(await at.ids()).toEqual(left.map((each) => ids[each]));
  });

  test('a log that a newer version has derived is not derived again to take a guest out', async () => {
    const at = await newHome(engine);
    at.write('.claude/projects/p/a.jsonl', fixture('claude_code/1.0.69/subagent_thread.jsonl'));
    await at.sync();
    await at.run('UPDATE logs SET derived_by = derived_by + 1');
    const before = await at.dump();
    await expect(gone(at, { sessions: ['agent-'] })).rejects.toThrow('newer Memscribe');
    expect(await at.dump()).toBe(before);
  });

  test('by project, and the path of a log that is gone goes too', async () => {
    const at = await newHome(engine);
    const path = at.put(new Talk('a', { cwd: `/srv/${WORD}/src` }).turn('Hello.'), WORD);
    at.put(new Talk('z', { cwd: '/srv/zan' }).turn('Hello.'));
    await at.sync();
    rmSync(path);
    expect(await gone(at, { project: `/srv/${WORD}` })).toEqual(['a']);
    expect(await at.holdersOf(WORD)).toEqual([]);
    expect(await at.rows('SELECT file FROM files')).toHaveLength(1);
  });

  test('by age, which spares all that recent work comes from', async () => {
    const [old, forked, resumed] = ['a', 'b', 'd'].map((id) => new Talk(id, inYear(2020)).turn('Old.'));
    const fork = forked.fork('c').user('New.', inYear(2026));
    const subagents = [old, resumed].map((log) => log.subagent('1').turn('Old too.'));
    const at = await homeWith(engine, old, forked, fork, resumed.user('New.', inYear(2026)), ...subagents);
    expect(await gone(at, { endedBefore: Date.UTC(2025, 0) })).toEqual(['a', 'agent-1@a']);
  });

  test("by age, a recent session keeps its subagents' subagents", async () => {
    const at = await newHome(engine);
    const spawned = (parent_thread_id) => ({ source: { subagent: { thread_spawn: { parent_thread_id } } } });
    at.write('.codex/sessions/rollout-a.jsonl', new CodexLog({ id: 'a' }).add('turn_context', {}, inYear(2030)).text);
    at.write('.codex/sessions/rollout-b.jsonl', new CodexLog({ id: 'b', ...spawned('a') }).prompt('Look.').text);
    at.write('.codex/sessions/rollout-c.jsonl', new CodexLog({ id: 'c', ...spawned('b') }).prompt('Look.').text);
    await at.sync();
    expect(await gone(at, { endedBefore: Date.UTC(2029, 0) })).toEqual([]);
    expect(await gone(at, { endedBefore: Date.UTC(2031, 0) })).toEqual(['a', 'b', 'c']);
  });

  test('declining changes nothing', async () => {
    const log = secret();
    const at = await homeWith(engine, log);
    const before = await at.dump();
    expect(await forget(at.store, { sessions: ['a'] }, async () => false)).toEqual([]);
    expect(await at.dump()).toBe(before);
    at.grow(log, 'More.');
    await at.sync();
    expect(await at.prompts()).toContain('More.');
  });
});

describe('wiping the file', () => {
  test('after a crash between the delete and the scrub, the next sync does it', async () => {
    const at = await homeWith('sqlite', secret(), other());
    at.store.engine.scrub = () => Promise.reject(new Error('power cut'));
    await expect(gone(at, { sessions: ['a'] })).rejects.toThrow('on the disk until a later sync');
    expect(await at.holdersOf(WORD)).toEqual(['file-wal']);
    await (await at.open()).sync();
    expect(await at.holdersOf(WORD)).toEqual([]);
  });

  test('a scrub that keeps failing stops no sync', async () => {
    const log = other();
    const at = await homeWith('sqlite', secret(), log);
    at.store.engine.scrub = () => Promise.reject(new Error('disk is full'));
    await expect(gone(at, { sessions: ['a'] })).rejects.toThrow('disk is full');
    at.grow(log, 'More.');
    await at.sync();
    expect(await at.prompts()).toEqual(['Something else.', 'More.']);
  });

  test('a reader that holds the old text is told of', async () => {
    const at = await homeWith('sqlite', secret(), other());
    const reader = await at.open();
    await reader.store.engine.read(() => expect(gone(at, { sessions: ['a'] })).rejects.toThrow('another program'));
    await at.sync();
    expect(await at.holdersOf(WORD)).toEqual([]);
  }, 30_000);
});

describe('memscribe forget', () => {
  const envOf = ({ home, location }) => ({ PATH: process.env.PATH, HOME: home, MEMSCRIBE_DB: location });

  test('it lists what would go, and needs --yes without a terminal', async () => {
    const at = await homeWith('sqlite', secret(), other());
    const run = (...args) => memscribe(['forget', ...args], { env: envOf(at) });
    expect(run('a')).toMatchObject({ status: 2, stdout: `a  claude_code  Let's use ${WORD}.\n` });
    expect(run('--yes').status).toBe(2);
    expect(run('--project', '', '--older-than', '1h', '--yes').status).toBe(2);
    expect(await at.ids()).toEqual(['a', 'z']);
    expect(run('a', '--yes').stdout).toContain('Forgot 1 session.');
    expect(await at.ids()).toEqual(['z']);
  });

  const hasTerminal = process.platform === 'linux' && spawnSync('script', ['--version']).status === 0;
  test.runIf(hasTerminal).each([
    ['y\n', 'Forgot 1 session.'],
    ['\n', 'Forgot 0 sessions.'],
    ['\x04', 'Forgot 0 sessions.'],
  ])('on a terminal, %j gives "%s"', async (input, outcome) => {
    const at = await homeWith('sqlite', secret());
    const command = `'${process.execPath}' '${CLI}' forget a`;
    const { stdout } = spawnSync('script', ['-qec', command, '/dev/null'], { input, env: envOf(at), timeout: 20_000 });
    expect(String(stdout)).toContain(outcome);
  });
});
