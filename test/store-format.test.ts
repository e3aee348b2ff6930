import { execFile, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { brotliDecompressSync } from 'node:zlib';
import { openStore } from '@memscribe/store';
import { createDatabase } from '@memscribe/testkit';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DERIVATION_DIGEST } from '../packages/capture/src/staged/derivation.ts';
import { RULES } from '../packages/redact/src/rules/index.ts';
import { FORMAT } from '../packages/store/src/engines/schema.ts';
import { FORGOTTEN, KEPT_STORES, outlineOf } from '../scripts/store-outline.ts';
import { fixture, newHome, Talk, viewOf } from './support/kept-text.ts';
import { CLI, memscribe, scratch, scratchFile } from './support/scratch.ts';
import { ENGINES } from './support/stores.ts';

const homeWithLog = () => scratch({ '.claude/projects/p/a.jsonl': new Talk('a').turn('Hello.').text });
const envOf = (HOME) => ({ PATH: process.env.PATH, HOME });
const modeOf = (path) => statSync(path).mode & 0o777;
const contentsOf = (folder) => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]);

test.each(Array.from({ length: FORMAT }, (_, index) => index + 1))('a store of format %i opens', async (format) => {
  const kept = join(KEPT_STORES, `${format}.db.br`);
  expect(existsSync(kept), 'each format keeps a store: run "npx tsx scripts/keep-store.ts"').toBe(true);
  const store = await openStore({ location: scratchFile(brotliDecompressSync(readFileSync(kept)), 'store.db') });
  onTestFinished(() => store.engine.close());
  const expected = readFileSync(join(KEPT_STORES, `${format}.txt`), 'utf8');
  expect(await outlineOf(store)).toBe(expected);

  // It can be written to: all is derived again, a new log comes in, and the forgotten one does not.
  const logs = { '.claude/projects/p/a.jsonl': fixture(FORGOTTEN) };
  const view = viewOf(store, scratch({ ...logs, '.claude/projects/p/z.jsonl': new Talk('z').turn('Hello.').text }));
  await view.run('UPDATE logs SET derived_by = 0');
  expect((await view.sync()).tools).toMatchObject([{ sessions: 1, refused: { forgotten: 1 } }]);
  expect((await outlineOf(store)).replace(/^claude_code z .*\n(?: .*\n)+/m, '')).toBe(expected);
});

test('DERIVATION was looked at when the goldens or the redaction rules last changed', () => {
  const hash = createHash('sha256').update(JSON.stringify(RULES.map((rule) => rule.examples)));
  for (const name of readdirSync('fixtures-expected', { recursive: true }).sort())
    if (name.endsWith('.json')) hash.update(readFileSync(join('fixtures-expected', name)));
  const digest = hash.digest('hex').slice(0, 16);
  const advice = `In packages/capture/src/staged/derivation.ts, raise DERIVATION if a log that the last release could read now gives another result; a new fixture alone does not. Then set DERIVATION_DIGEST to '${digest}'`;
  expect(DERIVATION_DIGEST, advice).toBe(digest);
});

test.each(ENGINES)('a newer format is refused on %s', async (engine) => {
  const at = await newHome(engine);
  await at.store.engine.write((sql) => at.store.engine.setFormat(sql, FORMAT + 1));
  await expect(at.open()).rejects.toThrow(`has format ${FORMAT + 1}`);
});

describe('a file that is not a store of ours', () => {
  const newer = async (location) => {
    memscribe(['sync', '--db', location], { env: envOf(scratch()) });
    await createDatabase(location, `PRAGMA user_version = ${FORMAT + 1}`);
  };
  test.each([
    ['text', (path) => writeFileSync(path, 'notes\n'.repeat(50)), 'did not make'],
    ['one byte', (path) => writeFileSync(path, 'x'), 'did not make'],
    ['a cut-off header', (path) => writeFileSync(path, 'SQLite format 3\0'), 'did not make'],
    ['another database', (path) => createDatabase(path, 'CREATE TABLE logs (n)'), 'did not make'],
    ['a newer format', newer, 'upgrade it'],
  ])('%s is refused untouched', async (_, make, message) => {
    const location = join(scratch(), 'store.db');
    await make(location);
    const state = () => [contentsOf(dirname(location)), modeOf(location), statSync(location).mtimeMs];
    const before = state();
    await expect(openStore({ location })).rejects.toThrow(message);
    expect(state()).toEqual(before);
  });

  test('a folder is refused', () => expect(openStore({ location: scratch() })).rejects.toThrow('it is not a file'));

  test('an empty file, or the missing target of a link, becomes a private store', async () => {
    const folder = scratch({ 'empty.db': '' });
    symlinkSync('target.db', join(folder, 'link.db'));
    for (const name of ['empty.db', 'link.db']) {
      await (await openStore({ location: join(folder, name) })).engine.close();
      expect(modeOf(join(folder, name))).toBe(0o600);
    }
    symlinkSync('unmounted/target.db', join(folder, 'astray.db'));
    await expect(openStore({ location: join(folder, 'astray.db') })).rejects.toThrow('cannot be opened');
  });

  test('another kind of URL is refused without its password', () => {
    const home = scratch();
    const { status, stderr } = memscribe(['sync', '--db', 'mysql://me:hunter2@db/x'], { env: envOf(home), cwd: home });
    expect({ status, files: readdirSync(home) }).toEqual({ status: 1, files: [] });
    expect(stderr).toContain('postgres://');
    expect(stderr).not.toContain('hunter2');
  });
});

describe('the files of a store', () => {
  test("are their owner's alone under any umask, with spaces and accents in the path", async () => {
    const location = join(scratch(), 'mes données', 'a #1?', 'store.db');
    const umask = process.umask(0);
    const store = await openStore({ location }).finally(() => process.umask(umask));
    onTestFinished(() => store.engine.close());
    await viewOf(store, homeWithLog()).sync();
    await store.engine.scrub();
    const folder = dirname(location);
    expect([folder, dirname(folder)].map(modeOf)).toEqual([0o700, 0o700]);
    expect(readdirSync(folder).map((name) => modeOf(join(folder, name)))).toEqual([0o600, 0o600, 0o600]);
  });

  test('never land in the working directory for a "~" or a relative XDG folder', () => {
    const [home, cwd] = [homeWithLog(), scratch({ 'etc/memscribe/memscribe.toml': 'invalid' })];
    const env = { ...envOf(home), XDG_DATA_HOME: 'data', XDG_CONFIG_HOME: 'etc' };
    for (const args of [[], ['--db=~/own.db']]) expect(memscribe(['sync', ...args], { env, cwd }).status).toBe(0);
    expect(readdirSync(cwd)).toEqual(['etc']);
    expect(readdirSync(home).sort()).toEqual(['.claude', '.local', 'own.db']);
  });

  test('can be made by several processes at once', async () => {
    const env = envOf(homeWithLog());
    const runs = await Promise.all(
      [1, 2, 3, 4].map(() => promisify(execFile)(process.execPath, [CLI, 'sync'], { env })),
    );
    expect(runs.filter(({ stdout }) => stdout.includes('1 new session'))).toHaveLength(1);
    expect(runs.map(({ stderr }) => stderr).join('')).toBe('');
  });

  // Root may write anywhere, until it gives that up.
  const node = [...(process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : []), process.execPath];
  const run = (args, env) => spawnSync(node[0], [...node.slice(1), ...args], { env, encoding: 'utf8' });
  test.runIf(run(['--version']).status === 0).each([
    ['file', 0o400, 0o700],
    ['folder', 0o600, 0o500],
  ])('a read-only %s can be queried, and says why it cannot be synced', (_, fileMode, folderMode) => {
    const folder = scratch();
    const env = { ...envOf(homeWithLog()), MEMSCRIBE_DB: join(folder, 'a #é.db') };
    memscribe(['sync'], { env });
    chmodSync(env.MEMSCRIBE_DB, fileMode);
    chmodSync(folder, folderMode);
    onTestFinished(() => chmodSync(folder, 0o700));
    expect(run([CLI, 'replay', '--no-sync'], env).stdout).toContain('Hello.');
    expect(run([CLI, 'replay'], env)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/read-only.*--no-sync/),
    });
    expect(readdirSync(folder)).toEqual(['a #é.db']);
  });
});
