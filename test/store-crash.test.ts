// The built CLI, killed, starved of disk and run beside itself. Each store must end as one undisturbed sync leaves it.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { append, newArchive, put } from './support/archive.ts';
import { claudeTurns, range } from './support/histories.ts';
import { toLines } from './support/logs.ts';
import { CLI, scratch } from './support/scratch.ts';
import { ENGINES, newLocation } from './support/stores.ts';

/** More than one commit takes. */
const SESSIONS = range(0, 230);
const KILLS = 5;
const TABLES = [
  'SELECT body FROM nodes ORDER BY id',
  'SELECT session_id, event_id, text FROM turns ORDER BY session_id, event_id',
  'SELECT session_id, records, turns FROM sessions ORDER BY session_id',
  'SELECT sum(prompts) AS prompts, sum(edits) AS edits, sum(output_tokens) AS tokens FROM tallies',
  'SELECT count(*) AS passages FROM search',
];

const pathOf = (home, session) => join(home, `.claude/projects/repo/s${session}.jsonl`);
const textOf = (session, turns) =>
  toLines(
    claudeTurns(
      turns.map((turn) => 100 * session + turn),
      { sessionId: `s${session}` },
    ),
  );

function newHome(sessions, turns) {
  const home = scratch({ 'config/memscribe/memscribe.toml': 'share = ["/"]\n' });
  for (const session of sessions) put(pathOf(home, session), textOf(session, turns));
  return home;
}

const envOf = (home) => ({ PATH: process.env.PATH, HOME: home, XDG_CONFIG_HOME: join(home, 'config') });

function startSync(home, location, ...args) {
  const child = spawn(process.execPath, [CLI, 'sync', '--db', location, ...args], {
    env: envOf(home),
    stdio: 'ignore',
  });
  return { child, ended: once(child, 'exit').then(([code, signal]) => signal ?? code) };
}

async function contentsOf(archive) {
  const contents = [(await archive.read()).items.map((item) => JSON.stringify(item)).join('\n')];
  for (const statement of TABLES) contents.push(JSON.stringify(await archive.rows(statement)));
  return contents;
}

describe.each(ENGINES)('on %s', (engine) => {
  test.each([1, 2])('a sync on %i threads is killed again and again, also during a rewrite', async (threads) => {
    const home = newHome(SESSIONS, [0, 1]);
    const [clean, location] = [await newArchive(engine), await newLocation(engine)];
    const endings = [];
    // Each kill comes a little after a sign of the run's own work, so that a slow machine is killed in mid-work too.
    const delays = fc.sample(fc.nat(60), { seed: threads, numRuns: 2 * KILLS });
    const killed = await newArchive(engine, { location });
    const progress = async () => JSON.stringify(await killed.rows('SELECT sum(revision) AS done FROM logs'));

    for (const rewritten of [[], SESSIONS.slice(0, 80)]) {
      for (const session of rewritten) put(pathOf(home, session), textOf(session, [0, 2]));
      await clean.syncHome(home);
      for (const delay of delays.splice(0, KILLS)) {
        const before = await progress();
        const { child, ended } = startSync(home, location, '--threads', String(threads));
        while (child.exitCode === null && (await progress()) === before) await sleep(5);
        await sleep(delay);
        child.kill('SIGKILL');
        endings.push(await ended);
        if (endings.at(-1) === 0) break;
      }
      expect((await killed.syncHome(home)).problems).toEqual([]);
      expect(await contentsOf(killed)).toEqual(await contentsOf(clean));
    }
    expect(endings.filter((ending) => ending !== 0)).toContain('SIGKILL');
    expect(endings).not.toContain(1);
    expect((await killed.read({ emit: 'nodes' })).undone('episode')).toHaveLength(80);
  });

  test('three syncs at once, while the logs grow', async () => {
    const sessions = SESSIONS.slice(0, 20);
    const [home, location, clean] = [newHome(sessions, []), await newLocation(engine), await newArchive(engine)];
    const waiting = sessions.map((session) => Buffer.from(textOf(session, range(0, 8))));
    const grow = (bytes) => {
      for (const session of sessions) {
        append(pathOf(home, session), waiting[session].subarray(0, bytes));
        waiting[session] = waiting[session].subarray(bytes);
      }
    };
    const growing = setInterval(grow, 20, 199);
    const twice = async () => [await startSync(home, location).ended, await startSync(home, location).ended];
    const endings = await Promise.all([twice(), twice(), twice()]).finally(() => clearInterval(growing));
    expect(endings.flat()).toEqual([0, 0, 0, 0, 0, 0]);
    grow(Number.MAX_SAFE_INTEGER);
    const shared = await newArchive(engine, { location });
    for (const archive of [shared, clean]) await archive.syncHome(home);
    expect(await contentsOf(shared)).toEqual(await contentsOf(clean));
  });
});

describe('a full disk', () => {
  test.skipIf(process.platform === 'win32').each([1, 2])(
    'ends a sync on %i threads with a clear error',
    async (threads) => {
      const [home, location] = [newHome(SESSIONS, [0]), await newLocation('sqlite')];
      // A write past the limit then fails, as on a full disk, and does not kill the process.
      const limited = ['-c', `trap '' XFSZ; ulimit -f 1000; exec "$@"`, 'sh', process.execPath, CLI];
      const args = [...limited, 'sync', '--db', location, '--threads', String(threads)];
      const { status, stderr } = spawnSync('sh', args, { env: envOf(home), encoding: 'utf8' });
      expect([status, stderr]).toEqual([1, expect.stringMatching(/^memscribe: the store .*store\.db .*disk.*\n$/)]);

      const [starved, clean] = [await newArchive('sqlite', { location }), await newArchive('sqlite')];
      for (const archive of [starved, clean]) await archive.syncHome(home);
      expect(await contentsOf(starved)).toEqual(await contentsOf(clean));
    },
  );

  test('during a rewrite leaves the log as it was, until there is room', async () => {
    const [home, starved, clean] = [newHome([0], [0, 1]), await newArchive('sqlite'), await newArchive('sqlite')];
    for (const archive of [starved, clean]) await archive.syncHome(home);
    put(pathOf(home, 0), textOf(0, [0, ...range(2, 99)]));
    await starved.rows('PRAGMA max_page_count = 1');
    await expect(starved.syncHome(home)).rejects.toThrow(/^the store .* disk is full/);
    expect(await contentsOf(starved)).toEqual(await contentsOf(clean));
    await starved.rows('PRAGMA max_page_count = 1000000');
    for (const archive of [starved, clean]) await archive.syncHome(home);
    expect(await contentsOf(starved)).toEqual(await contentsOf(clean));
  });
});
