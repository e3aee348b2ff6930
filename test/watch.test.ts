import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isNode, parseFile } from '@memscribe/capture';
import { loadSqlite } from '@memscribe/capture/staged';
import { openStore, streamNodes, watch } from '@memscribe/store';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { couldHoldLogs } from '../packages/store/src/live/reach.ts';
import { ClaudeLog, CodexLog, toLines } from './support/logs.ts';
import { CLI, collect, FAKE_TOKEN, memscribe, scratch } from './support/scratch.ts';

const LOG = '.claude/projects/shop/s1.jsonl';
const DATABASE = '.local/share/opencode/opencode.db';
const soon = (check) => vi.waitFor(check, { timeout: 20_000, interval: 20 });
const nodesIn = async (path) => (await collect(parseFile(path))).filter(isNode);

function put(home, name, content) {
  mkdirSync(dirname(join(home, name)), { recursive: true });
  writeFileSync(join(home, name), content);
}

/** Runs `follow` until the test ends, and gives its problems once it is ready. */
async function inBackground(home, follow) {
  const stop = new AbortController();
  const problems = [];
  let running: Promise<void>;
  await new Promise((onReady, reject) => {
    running = follow({ home, env: {}, signal: stop.signal, onReady, onProblem: (each) => problems.push(each) });
    running.catch(reject);
  });
  onTestFinished(() => stop.abort() ?? running);
  return problems;
}

async function watching(home) {
  const store = await openStore({ location: join(scratch(), 'store.db') });
  onTestFinished(() => store.engine.close());
  const reports = [];
  await inBackground(home, (options) => watch(store, { ...options, onSync: (report) => reports.push(report) }));
  const sum = (name) => reports.flatMap(({ tools }) => tools).reduce((total, tool) => total + tool[name], 0);
  return { reports, sum };
}

async function streaming(home, more = {}) {
  const nodes = [];
  const sink = { write: async (items) => void nodes.push(...items) };
  const problems = await inBackground(home, (options) => streamNodes(sink, { ...options, ...more }));
  onTestFinished(() => expect(problems).toEqual([]));
  return nodes;
}

function started(home, ...args) {
  const child = spawn(process.execPath, [CLI, 'watch', ...args], { env: { HOME: home } });
  const run = { child, stdout: '', stderr: '', ended: once(child, 'close') };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (data) => (run[name] += data));
  onTestFinished(() => void child.kill('SIGKILL'));
  return run;
}

const ready = (run) => soon(() => expect(run.stderr).toContain('watching'));

/** An OpenCode database that holds a fixture's session, and is open in its tool. */
function liveDatabase(home) {
  put(home, DATABASE, '');
  const database = new (loadSqlite().DatabaseSync)(join(home, DATABASE), { timeout: 10_000 });
  database.exec('PRAGMA journal_mode = WAL; PRAGMA foreign_keys = OFF');
  database.exec(readFileSync('fixtures/opencode/1.19.5/happy_path_decision_then_edits.sql', 'utf8'));
  onTestFinished(() => database.close());
  return database;
}

describe('into the store', () => {
  test('follows a tool whose folder comes later, an append, and a folder that is made anew', async () => {
    const home = scratch();
    const { reports, sum } = await watching(home);
    const log = new ClaudeLog().user('Use Postgres.');
    put(home, LOG, log.text);
    put(home, '.codex/sessions/2026/01/01/rollout-a.jsonl', new CodexLog().prompt('Hello').text);
    await soon(() => expect(sum('sessions')).toBe(2));

    appendFileSync(join(home, LOG), toLines(log.edit().records.slice(1)));
    await soon(() => expect(sum('records')).toBe(6));
    expect(reports.at(-1).tools).toMatchObject([{ source: 'claude_code', logs: 1, records: 2 }]);

    rmSync(join(home, '.claude'), { recursive: true });
    put(home, LOG, log.user('More.').text);
    await soon(() => expect(sum('records')).toBe(7));
    appendFileSync(join(home, LOG), toLines(log.user('And more.').records.slice(-1)));
    await soon(() => expect(sum('records')).toBe(8));
  });

  test('rests while only other files change, and does not wake itself by reading a database', async () => {
    const home = scratch();
    const database = liveDatabase(home);
    const { reports } = await watching(home);
    database.exec("UPDATE session SET title = 'Another'");
    await soon(() => expect(reports).toHaveLength(2));
    for (const name of ['.bash_history', 'Downloads/a.jsonl', '.local/share/opencode/auth.json']) put(home, name, 'x');
    await sleep(500);
    expect(reports).toHaveLength(2);
  });

  test('tells the names that matter from the rest', async () => {
    const home = scratch({ '.claude/projects/a/x': '', 'src/x': '' });
    const matters = (name) => couldHoldLogs([join(home, name)], { home, env: {} });
    for (const name of ['.claude', '.claude/projects/a', '.claude/projects/a/b.jsonl', '.aider.chat.history.md'])
      expect(await matters(name), name).toBe(true);
    for (const name of ['src', '.claude.json', '.claude/projects/a/x', `${DATABASE}-shm`])
      expect(await matters(name), name).toBe(false);
  });
});

describe('as a stream', () => {
  const before = () => new ClaudeLog().user('Never use Redis.').edit().user('Use Postgres instead of MySQL.');
  /** More than are read at the start. */
  const crowd = Object.fromEntries(
    Array.from({ length: 100 }, (_, index) => [`.cline/data/tasks/${index}/api_conversation_history.json`, '[]']),
  );

  test.each([
    ['read at the start', {}],
    ['not read at the start', crowd],
  ])('gives what is appended to a log %s, tied to its earlier prompt', async (_, others) => {
    const log = before();
    const cut = log.text.length + 30;
    const whole = log.edit('/repo/b.ts').text;
    const home = scratch({ [LOG]: whole.slice(0, cut), ...others });
    const old = await nodesIn(join(home, LOG));
    const nodes = await streaming(home);
    appendFileSync(join(home, LOG), whole.slice(cut));
    await soon(() => expect(nodes.map(({ node }) => node)).toEqual(['episode', 'binding']));

    appendFileSync(join(home, LOG), log.user(`Never use ${FAKE_TOKEN} again.`).text.slice(whole.length));
    await soon(() => expect(nodes).toHaveLength(4));
    writeFileSync(join(home, LOG), `\n${log.edit('/repo/c.ts').text}`);
    const all = await nodesIn(join(home, LOG));
    await soon(() => expect(nodes).toEqual(all.slice(old.length)));
    expect(JSON.stringify(nodes)).not.toContain(FAKE_TOKEN);
  });

  test('goes by the time in a log that was rewritten before it was read', async () => {
    const log = before();
    const home = scratch({ [LOG]: log.text, ...crowd });
    const nodes = await streaming(home);
    log.user('Never use Mongo.', { timestamp: new Date().toISOString() });
    writeFileSync(join(home, LOG), `\n${log.text}`);
    await soon(() => expect(nodes).toMatchObject([{ text: 'Never use Mongo.' }, { is_ban: true }]));
  });

  test('gives nothing again for a log that is archived, and nothing of an excluded project', async () => {
    const [log, rollout] = [new CodexLog().prompt('Never use Redis.'), 'rollout-a.jsonl'];
    const home = scratch({ [`.codex/sessions/${rollout}`]: log.text, ...crowd });
    const nodes = await streaming(home, { exclude: ['/private'] });
    put(home, LOG, new ClaudeLog().user('Never use this.', { cwd: '/private/app' }).text);
    mkdirSync(join(home, '.codex/archived_sessions'));
    renameSync(join(home, '.codex/sessions', rollout), join(home, '.codex/archived_sessions', rollout));
    put(home, `.codex/archived_sessions/${rollout}`, log.prompt('Never use Mongo.').text);
    await soon(() => expect(nodes).toMatchObject([{ text: 'Never use Mongo.' }, { is_ban: true }]));
  });

  test("gives a database's new nodes", async () => {
    const home = scratch();
    const database = liveDatabase(home);
    const all = await nodesIn(join(home, DATABASE));
    database.exec(`CREATE TEMP TABLE later AS SELECT * FROM part WHERE data LIKE '%"type":"tool"%';
      DELETE FROM part WHERE id IN (SELECT id FROM later)`);
    const nodes = await streaming(home);
    database.exec('INSERT INTO part SELECT * FROM later');
    await soon(() => expect(nodes).toEqual(all.filter(({ node }) => node === 'episode' || node === 'binding')));
    expect(nodes.length).toBeGreaterThan(0);
  });
});

describe('the command', () => {
  test('says a drift once, and ends with 0 on a signal', async () => {
    const log = new ClaudeLog().user('Hello').add({ type: 'novelty' });
    const home = scratch({ [LOG]: log.text });
    const run = started(home);
    await ready(run);
    appendFileSync(join(home, LOG), toLines(log.add({ type: 'novelty' }).user('Again').records.slice(2)));
    await soon(() => expect(memscribe(['replay', '--no-sync'], { env: { HOME: home } }).stdout).toContain('Again'));
    run.child.kill('SIGINT');
    expect(await run.ended).toEqual([0, null]);
    expect(run.stderr.match(/changed its format/g)).toHaveLength(1);
  });

  test('ends with 1 when the store fails', async () => {
    const home = scratch();
    const run = started(home, '--db', join(home, 'store.db'));
    await ready(run);
    const database = new (loadSqlite().DatabaseSync)(join(home, 'store.db'), { timeout: 10_000 });
    database.exec('DROP TABLE files');
    database.close();
    put(home, LOG, new ClaudeLog().user('Hello').text);
    expect(await run.ended).toEqual([1, null]);
    expect(run.stderr).toContain('store.db');
  });

  test('streams without a store, until its reader leaves', async () => {
    const home = scratch();
    const run = started(home, '--sink', 'NDJSON');
    await ready(run);
    const log = new ClaudeLog().user('Never use Redis.');
    put(home, LOG, log.text);
    const { stdout } = memscribe(['parse', '--emit', 'nodes', join(home, LOG)]);
    await soon(() => expect(run.stdout).toBe(stdout));
    run.child.stdout.destroy();
    put(home, LOG, log.edit().text);
    expect(await run.ended).toEqual([0, null]);
    expect(run.stderr).toMatch(/^memscribe: watching.*\n$/);
    expect(existsSync(join(home, '.local'))).toBe(false);
    expect(memscribe(['watch', '--sink', 'kafka']).status).toBe(2);
  });
});
