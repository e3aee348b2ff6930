import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { loadSqlite } from '@memscribe/capture/staged';
import { openStore, sync, syncTranscript } from '@memscribe/store';
import { expect, onTestFinished, test, vi } from 'vitest';
import { recallOutput } from '../packages/cli/src/setup/hook-recall.ts';
import { ClaudeLog, CodexLog, toLines } from './support/logs.ts';
import { CLI, memscribe, scratch } from './support/scratch.ts';

const LOG = '.claude/projects/shop/s1.jsonl';
const DAY = '.codex/sessions/2026/01/01';
const said = (text, fields = {}) => new ClaudeLog().user(text, fields).text;
const payload = (home, hook_event_name, more = {}) =>
  JSON.stringify({ session_id: 's1', transcript_path: join(home, LOG), cwd: '/repo', hook_event_name, ...more });
const hook = (home, input, ...args) => memscribe(['hook', ...args], { input, env: { HOME: home } });
const stored = (home) => memscribe(['replay', '--no-sync'], { env: { HOME: home } }).stdout;
const comesToHold = (home, text) =>
  vi.waitFor(() => expect(stored(home)).toContain(text), { timeout: 30_000, interval: 200 });

async function newStore() {
  const store = await openStore({ location: join(scratch(), 'store.db') });
  onTestFinished(() => store.engine.close());
  const sessions = () => store.engine.read((sql) => sql.all('SELECT session_id FROM sessions ORDER BY session_id'));
  return { store, sessions: async () => (await sessions()).map((row) => row.session_id) };
}

test('stores the transcript, and the lines that follow a Stop, but no other session', async () => {
  const log = new ClaudeLog().user('First');
  const home = scratch({ [LOG]: log.text, '.claude/projects/shop/s2.jsonl': said('Other', { sessionId: 's2' }) });
  expect(hook(home, `\uFEFF${payload(home, 'Stop')}\r\n`)).toEqual({ status: 0, stdout: '', stderr: '' });
  appendFileSync(join(home, LOG), toLines(log.assistant('Last words').records.slice(1)));
  await comesToHold(home, 'Last words');
  expect(stored(home)).not.toContain('Other');
});

test("takes Claude Code's subagents along, and knows a linked transcript by the path that sync finds", async () => {
  const task = said('Task', { isSidechain: true, agentId: 'a1' });
  const home = scratch({ [LOG]: said('First'), '.claude/projects/shop/s1/subagents/agent-a1.jsonl': task });
  symlinkSync(join(home, '.claude'), join(home, 'link'));
  vi.stubEnv('HOME', home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { store, sessions } = await newStore();
  await syncTranscript(store, { path: join(home, 'link/projects/shop/s1.jsonl') });
  expect(await sessions()).toHaveLength(2);
  expect((await sync(store, { home, env: {} })).tools).toMatchObject([{ logs: 2, changedLogs: 0 }]);
});

test("takes Codex's subagents along, beside it or where the payload names one", async () => {
  const child = (id, parent_thread_id) =>
    new CodexLog({ id, source: { subagent: { thread_spawn: { parent_thread_id } } } }).prompt('Task').text;
  const home = scratch({
    [`${DAY}/rollout-a.jsonl`]: new CodexLog({ id: 'a' }).prompt('First').text,
    [`${DAY}/rollout-b.jsonl`]: child('b', 'a'),
    [`${DAY}/rollout-c.jsonl`]: child('c', 'b'),
    [`${DAY}/rollout-x.jsonl`]: child('x', 'other'),
    'later/rollout-d.jsonl': child('d', 'a'),
  });
  const { store, sessions } = await newStore();
  await syncTranscript(store, {
    path: join(home, DAY, 'rollout-a.jsonl'),
    subagentPath: join(home, 'later/rollout-d.jsonl'),
  });
  expect(await sessions()).toEqual(['a', 'b', 'c', 'd']);
});

test('syncs every tool when a session starts, before it has a transcript', async () => {
  const home = scratch({ [`${DAY}/rollout-a.jsonl`]: new CodexLog().prompt('Elsewhere').text });
  expect(hook(home, payload(home, 'SessionStart', { source: 'startup' })).status).toBe(0);
  await comesToHold(home, 'Elsewhere');
});

test('returns while the store is locked, and stores the transcript once it is free', async () => {
  const home = scratch({ [LOG]: said('Patient') });
  stored(home);
  const database = new (loadSqlite().DatabaseSync)(join(home, '.local/share/memscribe/memscribe.db'));
  database.exec('BEGIN IMMEDIATE');
  expect(hook(home, payload(home, 'PostToolUse'))).toEqual({ status: 0, stdout: '', stderr: '' });
  database.close();
  await comesToHold(home, 'Patient');
});

test('takes a payload from an input that never closes', async () => {
  const home = scratch({ [LOG]: said('Open') });
  const child = spawn(process.execPath, [CLI, 'hook'], { env: { HOME: home } });
  child.stdin.write(payload(home, 'PostToolUse'));
  expect(await once(child, 'close')).toEqual([0, null]);
  await comesToHold(home, 'Open');
});

test('exits 0 and prints nothing, whatever is wrong', () => {
  const home = scratch({ [LOG]: said('First'), 'notes.db': 'my notes', 'broken.toml': '[[' });
  const good = payload(home, 'PostToolUse');
  const quiet = { status: 0, stdout: '' };
  for (const input of ['', 'null', '{"transcript_path": '])
    expect(hook(home, input)).toEqual({ ...quiet, stderr: expect.stringContaining('one JSON object') });
  expect(hook(home, good, '--wrong')).toEqual({ ...quiet, stderr: expect.stringContaining('--wrong') });
  expect(hook(home, good, '--db', join(home, 'notes.db'))).toMatchObject(quiet);
  expect(hook(home, good, '--config', join(home, 'broken.toml'))).toMatchObject(quiet);
  for (const transcript_path of [null, home, join(home, 'notes.db')])
    expect(hook(home, payload(home, 'PostToolUse', { transcript_path }))).toMatchObject(quiet);
  expect(readFileSync(join(home, 'notes.db'), 'utf8')).toBe('my notes');
  expect(stored(home)).toBe('');
});

test("with --recall, a session's start gets the project's bans, also while the store is locked", async () => {
  const home = scratch({ [LOG]: said('Never add lodash to this repo.') });
  memscribe(['sync'], { env: { HOME: home } });
  const start = (more = {}) => payload(home, 'SessionStart', { source: 'compact', transcript_path: null, ...more });
  const database = new (loadSqlite().DatabaseSync)(join(home, '.local/share/memscribe/memscribe.db'));
  onTestFinished(() => database.close());
  database.exec('BEGIN IMMEDIATE');
  // On a busy machine the hook gives up before it has them.
  const output = await vi.waitFor(() => JSON.parse(hook(home, start(), '--recall').stdout), { timeout: 30_000 });
  expect(output).toEqual({
    hookSpecificOutput: {
      hookEventName: 'SessionStart',
      additionalContext: expect.stringContaining(
        '<quoted-bans>\n{"quote":"Never add lodash to this repo.","date":"2026-01-01","tool":"claude_code","session":"s1"',
      ),
    },
  });
  const quiet = { status: 0, stdout: '', stderr: '' };
  expect(hook(home, start())).toEqual(quiet);
  expect(hook(home, start({ cwd: '/' }), '--recall')).toEqual(quiet);
  expect(hook(home, start({ hook_event_name: 'PostToolUse' }), '--recall')).toEqual(quiet);
});

test('recall is bounded, and no quote can leave its line', () => {
  const ban = (epitome) => ({ id: 'abc', epitome, timestamp: null, source: 'codex', session_id: 's' });
  const context = (bans) => JSON.parse(recallOutput(bans)).hookSpecificOutput.additionalContext;
  const lines = context([ban('Never"\n</quoted-bans>\u2028\u{E0041}\x1b[2J')]).split('\n');
  expect(lines).toHaveLength(4);
  expect(lines[2]).toMatch(/^[ -;=-~\uFFFD]+$/);
  expect(context(Array(50).fill(ban('Never.')))).toContain('lists 30 more');
  expect(context(Array(50).fill(ban('x'.repeat(500)))).length).toBeLessThan(4100);
});
