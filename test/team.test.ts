import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { findSessions, forget, openStore, replay, sendStore, sync } from '@memscribe/store';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { searchable } from '../packages/store/src/engines/postgres-sql.ts';
import { nameOfUrl } from '../packages/store/src/engines/postgres-url.ts';
import { ClaudeLog, toLines } from './support/logs.ts';
import { ask, dump, freshName, newDatabase } from './support/postgres.ts';
import { CLI, collect, memscribe, scratch, scratchFile } from './support/scratch.ts';
import { ENGINES, newLocation } from './support/stores.ts';

const opened = [];
afterEach(() => Promise.all(opened.splice(0).map(({ engine }) => engine.close())));

async function open(location, options = {}) {
  const store = await openStore({ location, share: ['/work'], ...options });
  opened.push(store);
  return store;
}
const newStore = async (engine, options = {}) => open(await newLocation(engine), options);

/** The records of a session with a prompt, an edit and a reply for each topic. */
function session(id, cwd, topics = ['orders']) {
  const log = new ClaudeLog();
  for (const topic of topics)
    log.user(`Let's use Redis instead of Memcached for ${topic}.`).edit(`${cwd}/${topic}.ts`).assistant('Done.');
  const own = (uuid) => uuid && `${id}-${uuid}`;
  return log.records.map((record) => {
    return { ...record, sessionId: id, cwd, uuid: own(record.uuid), parentUuid: own(record.parentUuid) };
  });
}

const pathOf = (name) => `.claude/projects/${name}/${name}.jsonl`;
const homeWith = (logs) =>
  scratch(Object.fromEntries(Object.entries(logs).map(([name, records]) => [pathOf(name), toLines(records)])));
const syncHome = (store, home) => sync(store, { home, env: {} });
const newRecords = ({ tools }) => tools.reduce((sum, { records }) => sum + records, 0);

let clock = Date.now() / 1000;
function rewrite(home, name, records) {
  writeFileSync(join(home, pathOf(name)), toLines(records));
  clock += 3600;
  utimesSync(join(home, pathOf(name)), clock, clock);
}

const sessionsOf = (store) => store.engine.read((sql) => findSessions(sql));
const replayOf = (store) =>
  store.engine.read(async (sql) => (await collect(replay(sql, store, await findSessions(sql)))).flat());
const vanishedIn = async (store) => (await replayOf(store)).filter(({ isVanished }) => isVanished).length;

describe.each(ENGINES)('sending a local store to %s', (engine) => {
  const whole = session('a', '/work/shop', ['orders', 'carts', 'prices']);

  async function sources() {
    const home = homeWith({ a: whole, b: session('b', '/work/blog', ['posts']) });
    const [local, target] = [await newStore('sqlite', { capturedBy: 'first' }), await newStore(engine)];
    await syncHome(local, home);
    return { home, local, target, send: () => sendStore(target, local.engine.name) };
  }

  test('keeps ids, vanished records, places and who captured them, when the logs are gone', async () => {
    const { home, local, target, send } = await sources();
    rewrite(home, 'a', whole.slice(0, 8));
    await syncHome(local, home);
    await local.engine.write((sql) => sql.run("UPDATE sessions SET project = 'example.com/team/' || session_id"));
    rmSync(home, { recursive: true });

    expect((await send()).tools).toMatchObject([{ logs: 2, sessions: 2, records: 16 }]);
    expect(await vanishedIn(target)).toBe(4);
    expect(await replayOf(target)).toEqual(await replayOf(local));
    expect(await sessionsOf(target)).toEqual(await sessionsOf(local));
    expect((await send()).tools).toMatchObject([{ logs: 2, changedLogs: 0, records: 0 }]);
  });

  test('sent again, it brings what has vanished since; a sync of the same logs then counts only what is new', async () => {
    const { home, local, target, send } = await sources();
    await send();
    rewrite(home, 'a', whole.slice(0, 4));
    await syncHome(local, home);
    await send();
    expect(await vanishedIn(target)).toBe(8);
    expect(newRecords(await syncHome(target, home))).toBe(0);

    rewrite(home, 'b', session('b', '/work/blog', ['posts', 'tags']));
    expect(newRecords(await syncHome(target, home))).toBe(4);
    await syncHome(local, home);
    expect(await replayOf(target)).toEqual(await replayOf(local));
  });

  test('an older store adds what had vanished, and takes nothing back', async () => {
    const { home, target, send } = await sources();
    rewrite(home, 'a', whole.slice(0, 8));
    await syncHome(target, home);
    rewrite(home, 'a', whole.slice(0, 4));
    await syncHome(target, home);
    expect(newRecords(await send())).toBe(4);
    expect(newRecords(await send())).toBe(0);
    expect(await vanishedIn(target)).toBe(8);
  });

  test('a record that was written between older ones keeps its number, and so do they', async () => {
    const { home, local, target, send } = await sources();
    rewrite(home, 'a', whole.toSpliced(4, 0, { type: 'summary', summary: 'Caching' }));
    await syncHome(local, home);
    await send();
    expect(await replayOf(target)).toEqual(await replayOf(local));
  });

  test('what the target has forgotten stays out', async () => {
    const { target, send } = await sources();
    await send();
    await forget(target, { sessions: ['a'] });
    expect((await send()).tools).toMatchObject([{ records: 0, refused: { forgotten: 1 } }]);
    expect(await sessionsOf(target)).toMatchObject([{ session_id: 'b' }]);
  });

  test('a pattern that was added since holds for what is sent', async () => {
    const { local } = await sources();
    const rules = { redact: { patterns: [{ label: 'topic', pattern: 'carts' }] } };
    const target = await newStore(engine, { rules });
    await sendStore(target, local.engine.name);
    const stored = JSON.stringify(await replayOf(await open(target.options.location)));
    expect(stored).toContain('prices');
    expect(stored).not.toContain('carts');
  });
});

test('sync --from neither makes nor changes a file that is no store', () => {
  const folder = scratch({ 'notes.db': 'my notes', 'empty.db': '' });
  const from = (name) => memscribe(['sync', '--db', 'own.db', '--from', name], { cwd: folder });
  const refusal = (words) => ({ status: 1, stderr: expect.stringContaining(words) });
  expect(from('no/such.db')).toMatchObject(refusal('does not exist'));
  expect(from('notes.db')).toMatchObject(refusal('did not make'));
  expect(from('empty.db')).toMatchObject(refusal('is an empty file'));
  expect(from('own.db')).toMatchObject(refusal('to itself'));
  expect(from('postgres://me:hunter2@127.0.0.1/db').stderr).toBe(
    'memscribe: the store to send must be a file, not a URL\n',
  );
  expect(existsSync(join(folder, 'no'))).toBe(false);
  expect(['notes.db', 'empty.db'].map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual(['my notes', '']);
});

test.each(['postgres:/', 'postgress://', ' postgres://', 'postgresql+asyncpg://'])(
  'a URL that begins with "%s" is not taken for a file',
  (start) => {
    const cwd = scratch();
    const { status, stderr } = memscribe(['sync', '--db', `${start}me:hunter2@127.0.0.1/team`], { cwd });
    expect({ status, made: readdirSync(cwd) }).toEqual({ status: 1, made: [] });
    expect(stderr).toMatch(/^(?!.*hunter2).*is not of the form/);
  },
);

describe('the name of a URL', () => {
  test.each([
    ['postgres://me:hunter2@db.example:5432/team', 'postgres://me@db.example:5432/team'],
    ['PostgreSQL://me:hun@ter:2@[::1]/team?sslmode=verify-full', 'postgres://me@[::1]/team'],
    ['postgres:///team?host=/run/postgresql&password=hunter2', 'postgres:///team'],
  ])('%s has no password', (url, name) => expect(nameOfUrl(url)).toBe(name));

  test.each([
    'postgres://me:hunter2/team',
    'postgres://me:12/hunter2@db.example/team',
    'postgres://me:12?hunter2@db.example/team',
    'postgres://me:12#hunter2@db.example/team',
    'postgres://db.example/team&password=hunter2',
    'postgres://db.example/team?user=me?password=hunter2',
  ])('%s is refused without being repeated', (url) => {
    expect(() => nameOfUrl(url)).toThrow(/^(?!.*hunter2).*is not of the form/);
  });
});

describe.runIf(ENGINES.includes('postgres'))('on PostgreSQL', () => {
  const storeError = (words) => ({ code: 'store', message: expect.stringContaining(words) });
  const sharing = () => ['--config', scratchFile('share = ["/work"]', 'memscribe.toml')];

  function endConnection(application) {
    const statement = 'SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE application_name = $1';
    return ask(process.env.TEST_POSTGRES_URL, statement, [application]);
  }

  async function ownDatabase(settings = '') {
    const database = await newDatabase(settings);
    onTestFinished(database.drop);
    return database;
  }

  /** Passes on what the client sends until `budget` bytes are spent, and then cuts the line. */
  async function behindProxy(location) {
    const { hostname, port } = new URL(location);
    const proxy = { url: '', budget: Number.POSITIVE_INFINITY, sent: 0 };
    const server = createServer({ noDelay: true }, (near) => {
      const far = connect({ port: Number(port), host: hostname, noDelay: true });
      near.on('error', () => {}).on('close', () => far.end());
      far.on('error', () => near.destroy()).pipe(near);
      near.on('data', (chunk) => {
        far.write(chunk.subarray(0, Math.min(chunk.length, proxy.budget - proxy.sent)));
        proxy.sent += chunk.length;
        if (proxy.sent >= proxy.budget) near.destroy();
      });
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    proxy.url = Object.assign(new URL(location), { host: `127.0.0.1:${server.address().port}` }).href;
    return proxy;
  }

  test('values and their order are as on SQLite, in any locale', async () => {
    const { url } = await ownDatabase("TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en-US'");
    const names = ['a', 'B', '/c', 'nul\0', 'half\ud800', "it's ?"];
    const rows = Array.from({ length: 20_000 }, (_, at) => ({ print: 2 ** 52 + at, log: at }));
    const answers = [];
    for (const { engine } of [await open(url), await newStore('sqlite')]) {
      const answer = engine.write(async (sql) => {
        await sql.insert(
          'facts',
          Array.from(names, (name) => ({ name, value: '' })),
        );
        await sql.insert('anchors', rows);
        const facts = await sql.all("SELECT name, '?' AS mark, name = ? AS is_a FROM facts ORDER BY name", 'a');
        return [...facts, ...(await sql.all('SELECT count(*) AS n, sum(log) AS sum, max(print) AS top FROM anchors'))];
      });
      answers.push((await answer).map((row) => ({ ...row })));
    }
    expect(answers[0]).toEqual(answers[1]);
    expect(answers[0].at(-1)).toEqual({ n: 20_000, sum: 199_990_000, top: 2 ** 52 + 19_999 });
  });

  test('the index splits words as SQLite does, and takes any text', async () => {
    const letters = Array.from({ length: 20_000 }, (_, at) => String.fromCharCode(0x4e00 + at));
    const texts = [
      'see src/orders/cart_total.ts at https://shop.example/pay?id=7 <Widget> CAFÉ retrying',
      `\0\ud800 ${'x'.repeat(5000)} after`,
      Array.from({ length: 300_000 }, (_, at) => letters[at % 20_000] + letters[Math.floor(at / 20_000)]).join(' '),
    ];
    const phrases = ['orders', 'cart total', 'shop.example', 'pay', 'widget', 'cafe', 'retried', 'total cart'];
    for (const { engine } of [await newStore('postgres'), await newStore('sqlite')]) {
      await engine.write((sql) =>
        sql.insert(
          'search',
          Array.from(texts, (text, rowid) => ({ rowid, text })),
        ),
      );
      const hits = [];
      for (const phrase of phrases) {
        const [condition, query] =
          engine.dialect === 'sqlite'
            ? ['search MATCH ?', `"${phrase}"`]
            : ["words @@ phraseto_tsquery('english', ?)", searchable(phrase)];
        hits.push((await engine.read((sql) => sql.all(`SELECT rowid FROM search WHERE ${condition}`, query))).length);
      }
      expect(hits).toEqual([1, 1, 1, 1, 1, 1, 1, 0]);
    }
  });

  test('a reader sees one moment, and a failed write leaves nothing', async () => {
    const reader = await newStore('postgres');
    const writer = await open(reader.options.location);
    const add = (sql) => sql.insert('forgotten', [{ session_id: 'a' }]);
    const all = (sql) => sql.all('SELECT * FROM forgotten');
    const swallowing = writer.engine.write((sql) => add(sql).then(() => add(sql).catch(() => {})));
    await expect(swallowing).rejects.toMatchObject(storeError('rolled back'));
    await reader.engine.read(async (sql) => {
      expect(await all(sql)).toEqual([]);
      await writer.engine.write(add);
      expect(await all(sql)).toEqual([]);
    });
    expect(await reader.engine.read(all)).toHaveLength(1);
  });

  test('foreign tables, a newer format and another encoding are refused untouched', async () => {
    const foreign = await newLocation('postgres');
    await ask(foreign, "CREATE TABLE sessions AS SELECT 'theirs' AS owner");
    const newer = await newStore('postgres');
    await ask(newer.options.location, 'UPDATE memscribe_format SET version = 999');
    const { url: latin } = await ownDatabase("TEMPLATE template0 ENCODING LATIN1 LOCALE 'C'");
    const refusals = { [foreign]: 'did not make', [newer.options.location]: 'has format 999', [latin]: 'needs UTF8' };
    for (const [url, words] of Object.entries(refusals)) {
      const before = await dump(url);
      await expect(open(url)).rejects.toMatchObject(storeError(words));
      expect(await dump(url)).toBe(before);
    }
    await expect(newer.engine.write(async () => {})).rejects.toMatchObject(storeError('has format 999'));
  });

  test('several machines make the store and write at once, and each session is there once', async () => {
    const location = await newLocation('postgres');
    const machines = await Promise.all(
      ['one', 'two', 'three'].map(async (name) => {
        const own = Array.from({ length: 5 }, (_, at) => [name + at, session(name + at, '/work/shop', [name + at])]);
        const home = homeWith({ ...Object.fromEntries(own), common: session('common', '/work/shop') });
        return { home, store: { ...(await open(location, { capturedBy: name })), machine: `${name}@host` } };
      }),
    );
    const reports = await Promise.all(machines.map(({ store, home }) => syncHome(store, home)));
    const alone = await newStore('sqlite');
    for (const { home } of machines) await syncHome(alone, home);

    const [{ store }] = machines;
    expect(reports.map(newRecords).sort()).toEqual([20, 20, 24]);
    expect(await replayOf(store)).toEqual(await replayOf(alone));
    for (const { session_id, captured_by } of await sessionsOf(store))
      expect(session_id).toMatch(new RegExp(`^(?:${captured_by}\\d|common)$`));
  });

  test.each(['sync', 'sync --from'])('%s gives the server nothing of a project that is not shared', async (way) => {
    const home = homeWith({
      a: session('a', '/work/shop'),
      'private-plans': session('private-id', '/private/plans', ['private-topic']),
      'private-part': session('private-too', '/work/private-part', ['private-matter']),
    });
    const local = await newStore('sqlite');
    await syncHome(local, home);
    const fill = (store) => (way === 'sync' ? syncHome(store, home) : sendStore(store, local.engine.name));
    const location = await newLocation('postgres');

    await fill(await open(location, { share: undefined }));
    expect(await dump(location)).not.toMatch(/orders|shop|privat/);
    await fill(await open(location, { exclude: ['/work/private-part'] }));
    expect(await dump(location)).toContain('for orders');
    expect(await dump(location)).not.toContain('privat');
  });

  test('nor is it told the path of a history that lies in such a project, or of a log that cannot be read', async () => {
    const history = 'private-plans/.aider.chat.history.md';
    const home = scratch({
      [history]: '# aider chat started at 2026-06-01 09:00:00\n\n#### Add a cache  \n',
      [`${pathOf('private-too')}`]: Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 1, 2, 3]),
    });
    const store = await newStore('postgres');
    const { tools, problems } = await sync(store, { home, env: { PWD: join(home, 'private-plans') } });
    expect(tools[0]).toMatchObject({ source: 'aider', refused: { policy: 1 } });
    expect(problems).toEqual([expect.stringContaining('private-too')]);
    expect(await dump(store.options.location)).not.toContain('privat');
  });

  test('a folder with a long name is stored like any other', async () => {
    const name = Array.from({ length: 990 }, (_, at) => String.fromCharCode(0x4e00 + ((at * 7919) % 20_000))).join('');
    const store = await newStore('postgres');
    await syncHome(store, homeWith({ a: session('a', `/work/${name}`) }));
    expect(await sessionsOf(store)).toMatchObject([{ cwd: `/work/${name}` }]);
  });

  test('a line that is cut at any point is a clear error, and the next sync completes the store', async () => {
    const home = homeWith({ a: session('a', '/work/shop'), b: session('b', '/work/blog', ['posts']) });
    const measure = await behindProxy(await newLocation('postgres'));
    const clean = await open(measure.url);
    measure.sent = 0;
    await syncHome(clean, home);
    const bytes = measure.sent;
    const expected = await replayOf(clean);

    for (let part = 1; part <= 8; part++) {
      const proxy = await behindProxy(await newLocation('postgres'));
      const store = await open(proxy.url);
      // The last cut comes between the final COMMIT and its answer.
      Object.assign(proxy, { sent: 0, budget: Math.floor((bytes * part) / 8) });
      await expect(syncHome(store, home)).rejects.toMatchObject(storeError('lost its connection'));
      proxy.budget = Number.POSITIVE_INFINITY;
      await syncHome(store, home);
      expect(await replayOf(store)).toEqual(expected);
    }
  });

  test('a connection that ends while idle fails the next use, and the one after it connects again', async () => {
    const name = freshName();
    const location = await newLocation('postgres');
    const store = await open(`${location}&application_name=${name}`);
    await endConnection(name);
    await expect(sessionsOf(store)).rejects.toMatchObject(storeError('lost its connection'));
    expect(await sessionsOf(store)).toEqual([]);
  });

  test('watch ends with that error, and the next sync has what it missed', async () => {
    const [location, name] = [await newLocation('postgres'), freshName()];
    const records = session('a', '/work/shop', ['orders', 'carts']);
    const home = homeWith({ a: records.slice(0, 4) });
    const args = [CLI, 'watch', ...sharing(), '--db', `${location}&application_name=${name}`];
    const child = spawn(process.execPath, args, { env: { HOME: home } });
    onTestFinished(() => void child.kill());
    const [ended, said] = [once(child, 'close'), []];
    child.stderr.on('data', (chunk) => said.push(chunk));
    await vi.waitFor(() => expect(said.join('')).toContain('watching'), 30_000);

    await endConnection(name);
    rewrite(home, 'a', records);
    expect(await ended).toEqual([1, null]);
    expect(said.join('')).toMatch(/memscribe: the store \S+ lost its connection .*\n$/);
    expect(newRecords(await syncHome(await open(location), home))).toBe(4);
  });

  test('no failure prints the password', async () => {
    const { host, pathname } = new URL(process.env.TEST_POSTGRES_URL);
    for (const url of [
      `postgres://absent:hunter2@${host}${pathname}`,
      `postgres://${host}${pathname}?user=absent&password=hunter2`,
      `postgres://absent:hunter2%ff@${host}${pathname}`,
      `postgres://absent:12/hunter2@${host}${pathname}`,
    ]) {
      const { status, stdout, stderr } = memscribe(['sync', '--db', url]);
      expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
      expect(stderr).toMatch(/^memscribe: the store .*\n$/);
      expect(stderr).not.toContain('hunter2');
    }
  });

  test('with the roles of docs/teams.md, writers sync and forget, readers only read, and others stay out', async () => {
    const [server, name] = [process.env.TEST_POSTGRES_URL, freshName()];
    const [, script] = /```sql\n([^`]+)```/.exec(readFileSync('docs/teams.md', 'utf8'));
    const urlOf = (role) =>
      Object.assign(new URL(server), { pathname: name }, role && { username: `${name}_${role}`, password: '…' }).href;
    const roles = ['writer_1', 'writer_2', 'reader_1', 'other', 'writers', 'readers'].map((role) => `${name}_${role}`);
    onTestFinished(async () => {
      await ask(server, `DROP DATABASE ${name} WITH (FORCE)`);
      await ask(server, `DROP ROLE ${roles.join()}`);
    });
    const [before, after] = script
      .replace(/\b(?=(?:writer|reader)(?:s|_\d)\b)/g, `${name}_`)
      .replaceAll('memscribe;', `${name};`)
      .replaceAll('memscribe ', `${name} `)
      .split(/^\\connect .*$/m);
    for (const statement of before.split(';')) await ask(server, statement);
    await ask(urlOf(null), `${after}; CREATE ROLE ${name}_other LOGIN PASSWORD '…'`);

    const config = sharing();
    const as = (role, HOME, ...args) => memscribe([...args, ...config, '--db', urlOf(role)], { env: { HOME } });
    const homes = [
      homeWith({ a: session('a', '/work/shop', ['zebras']) }),
      homeWith({ b: session('b', '/work/blog') }),
    ];
    expect(as('writer_1', homes[0], 'sync')).toMatchObject({ status: 0, stderr: '' });
    expect(as('writer_2', homes[1], 'sync')).toMatchObject({ status: 0, stderr: '' });
    expect(as('reader_1', homes[1], 'replay').stdout).toContain('zebras');
    expect(as('reader_1', homes[1], 'forget', 'a', '--yes').stderr).toContain('does not allow this to your role');
    expect(as('other', homes[1], 'replay').stderr).toContain('permission denied');

    const filesWithText = async () => {
      await ask(server, 'CHECKPOINT');
      const statement = `SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'i')
        AND position('zebra' IN pg_read_binary_file(pg_relation_filepath(oid))) > 0`;
      return (await ask(urlOf(null), statement)).map(({ relname }) => relname);
    };
    expect(await filesWithText()).toEqual(expect.arrayContaining(['nodes', 'search', 'search_words']));
    expect(as('writer_2', homes[1], 'forget', 'a', '--yes').status).toBe(0);
    expect(await filesWithText()).toEqual([]);
  });
});
