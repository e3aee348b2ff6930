import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { parseFile } from '@memscribe/capture';
import { itemsOf } from '@memscribe/core';
import { findSessions, forget, openStore, receiveTelemetry, replay } from '@memscribe/store';
import { createDatabase } from '@memscribe/testkit';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { protoBytes, protoInteger, protoText, readProto } from '../packages/adapter-kit/src/index.ts';
import { checkAddress } from '../packages/sources/src/otlp/guards.ts';
import { readBatch } from '../packages/store/src/records/batches.ts';
import { ClaudeLog } from './support/logs.ts';
import { CLI, collect, FAKE_TOKEN, memscribe, scratch, scratchFile } from './support/scratch.ts';
import { ENGINES, newLocation } from './support/stores.ts';

const PROTOBUF = { 'content-type': 'application/x-protobuf' };
const TOKEN = 'sixteen-letters-or-more';
const MIB = 1024 * 1024;
const fixture = (name) => readFileSync(join('fixtures/otel', name));

const nanos = (second) => `${1_767_261_600 + second}000000000`;
const pairs = (fields) =>
  Object.entries(fields).map(([key, value]) => ({
    key,
    value: { stringValue: typeof value === 'string' ? value : JSON.stringify(value) },
  }));
const event = (second, name, fields = {}) => ({
  timeUnixNano: nanos(second),
  attributes: pairs({ 'event.name': name, 'session.id': 's1', ...fields }),
});
const prompt = (second, text, fields = {}) => event(second, 'user_prompt', { prompt: text, ...fields });
const logs = (logRecords, service = 'claude-code', more = {}) => ({
  resourceLogs: [
    { resource: { attributes: pairs({ 'service.name': service, ...more }) }, scopeLogs: [{ logRecords }] },
  ],
});
const spans = (...list) => ({ resourceSpans: [{ scopeSpans: [{ spans: list }] }] });
const span = (second, operation, fields, parentSpanId = undefined) => ({
  ...{ traceId: 'ab12', spanId: `0${second}`, parentSpanId, startTimeUnixNano: nanos(second) },
  attributes: pairs({ 'gen_ai.operation.name': operation, ...fields }),
});
const ROOT = span(1, 'invoke_agent', {
  'gen_ai.conversation.id': 'chat',
  'copilot_chat.user_request': 'Use Postgres instead of MySQL.',
});
const editSpan = (second) =>
  span(
    second,
    'execute_tool',
    {
      'gen_ai.tool.name': 'create_file',
      'gen_ai.tool.call.arguments': { filePath: `/repo/${second}.ts`, content: 'quokka\n' },
    },
    '01',
  );

/** Each record of a JSON export as a request of its own. */
function singleRecords(name) {
  const each = (node, depth) => {
    if (depth === 3) return [node];
    const key = Object.keys(node).find((candidate) => Array.isArray(node[candidate]));
    return node[key].flatMap((child) => each(child, depth + 1).map((one) => ({ ...node, [key]: [one] })));
  };
  return fixture(name)
    .toString()
    .trim()
    .split('\n')
    .flatMap((line) => each(JSON.parse(line), 0));
}
const joined = (requests) =>
  Object.fromEntries(
    ['resourceLogs', 'resourceSpans', 'resourceMetrics'].map((key) => [key, requests.flatMap((one) => one[key] ?? [])]),
  );

async function post(url, body, headers = {}, { path = '/v1/logs', method = 'POST' } = {}) {
  const sent = request(url + path, { method, headers: { 'content-type': 'application/json', ...headers } });
  sent.end(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  const [response] = await once(sent, 'response');
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

async function start(engine, settings = {}, options = {}) {
  const store = await openStore({ location: await newLocation(engine), ...settings });
  const problems = [];
  const { url, close } = await receiveTelemetry(store, {
    port: 0,
    onProblem: (text) => problems.push(text),
    ...options,
  });
  onTestFinished(() => close().then(() => store.engine.close()));
  const items = () =>
    store.engine.read(async (sql) =>
      (await collect(replay(sql, store, await findSessions(sql)))).flat().flatMap((record) => record.items),
    );
  return {
    ...{ store, url, problems, items },
    of: async (type) => itemsOf(await items(), type),
    async send(...bodies) {
      for (const body of bodies)
        expect((await post(url, body, Buffer.isBuffer(body) ? PROTOBUF : {})).status).toBe(200);
    },
  };
}

const storedBytes = (path) => Buffer.concat([path, `${path}-wal`].filter(existsSync).map((file) => readFileSync(file)));
const RECORDED = ['claude-code-2.1.358', 'codex-0.177.3', 'gemini-0.72.0'].map(
  (folder) => `${folder}/happy_path_decision_then_edits.jsonl`,
);

// A shared store takes no session without a folder, so it is tested under the project lists.
describe('what is stored', () => {
  test.each([
    ...RECORDED,
    'claude-code-2.1.358/protobuf.pb',
    'codex-0.177.3/protobuf.pb',
    'genai-written/subagent_thread.jsonl',
  ])('%s, sent twice, gives what parse gives', async (name) => {
    const receiver = await start('sqlite');
    const bodies = name.endsWith('.pb') ? [fixture(name)] : fixture(name).toString().trim().split('\n');
    await receiver.send(...bodies, ...bodies);
    const told = (items) =>
      items
        .filter(({ kind }) => kind !== 'session_start')
        .map(({ raw, seq, provenance, project, ...item }) => JSON.stringify(item))
        .sort();
    const parsed = await collect(parseFile(join('fixtures/otel', name)));
    expect(parsed.length).toBeGreaterThan(3);
    expect(told(await receiver.items())).toEqual(told(parsed));
  });

  test.each([...RECORDED, 'genai-written/subagent_thread.jsonl'])(
    '%s is the same in any cut and order',
    async (name) => {
      const singles = singleRecords(name);
      const all = async (requests) => {
        const receiver = await start('sqlite');
        await receiver.send(...requests);
        const tallies = await receiver.store.engine.read((sql) =>
          sql.all('SELECT session_id, prompts, edits, input_tokens FROM tallies ORDER BY 1, quarter, model'),
        );
        return { items: await receiver.items(), tallies };
      };
      const whole = await all(fixture(name).toString().trim().split('\n'));
      expect(await all(singles)).toEqual(whole);
      for (const order of fc.sample(fc.shuffledSubarray(singles, { minLength: singles.length }), {
        seed: 6,
        numRuns: 2,
      }))
        expect(await all([joined(order.slice(0, 3)), ...order.slice(1, 6), joined(order.slice(4))])).toEqual(whole);
    },
  );

  test('a record counts once in JSON and in protobuf, with an id or without', async () => {
    const bytes = (number, ...parts) => {
      const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
      const size = body.length < 128 ? [body.length] : [(body.length & 127) | 128, body.length >> 7];
      return Buffer.concat([Buffer.from([number * 8 + 2, ...size]), body]);
    };
    const pair = (number, key, value) => bytes(number, bytes(1, key), bytes(2, bytes(1, value)));
    const record = (text, time = []) =>
      bytes(2, time, pair(6, 'prompt', text), pair(6, 'session.id', 's1'), pair(6, 'event.name', 'user_prompt'));
    const time = [9, ...new Uint8Array(BigUint64Array.of(BigInt(nanos(1))).buffer)];
    const receiver = await start('sqlite');
    await receiver.send(logs([prompt(1, 'timed'), { attributes: prompt(0, 'one').attributes, body: null }]));
    const resource = bytes(1, pair(1, 'service.name', 'claude-code'));
    await receiver.send(bytes(1, resource, bytes(2, record('one'), record('two'), record('timed', time))));
    expect((await receiver.of('user_turn')).map(({ text }) => text)).toEqual(['one', 'two', 'timed']);
    expect(await receiver.of('metadata')).toEqual([]);
  });

  test('spans that name no session join their root, whether they come before it or after', async () => {
    const [late, together] = [await start('sqlite'), await start('sqlite')];
    await late.send(spans(editSpan(2)), spans(ROOT), spans(editSpan(3)), spans(editSpan(2)));
    await together.send(spans(editSpan(3), editSpan(2), ROOT));
    expect((await late.of('episode')).map((node) => [node.session_id, node.prompt_event_id])).toEqual(
      Array(2).fill(['chat', '01']),
    );
    expect(await late.of('binding')).toHaveLength(2);
    expect(await late.items()).toEqual(await together.items());
  });

  test('of records without a session, a prompt is kept and bookkeeping is not', async () => {
    const receiver = await start('sqlite');
    const nameless = { 'session.id': '' };
    await receiver.send(logs([prompt(1, 'hello', nameless), event(2, 'plugin_loaded', nameless)]));
    expect((await receiver.items()).map(({ kind }) => kind)).toEqual(['session_start', 'user_turn']);
  });

  test('a batch that comes in order leaves the earlier records untouched', async () => {
    const receiver = await start('sqlite');
    const long = (second) => prompt(second, `${second} ${'word '.repeat(100)}`);
    await receiver.send(logs(Array.from({ length: 1200 }, (_, second) => long(second))));
    // They could not even be read now.
    await receiver.store.engine.write((sql) => sql.run("UPDATE batches SET data = x'ff' WHERE lowest = 0"));
    await receiver.send(logs([long(1199), long(1200)]), logs([long(1201)]));
    expect(await receiver.store.engine.read(findSessions)).toMatchObject([{ records: 1202 }]);
  });

  test('secrets and account attributes stay out', async () => {
    const receiver = await start('sqlite');
    const account = { 'user.email': 'someone@example.com', 'organization.id': 'org-quokka' };
    await receiver.send(
      logs([prompt(1, `Never use ${FAKE_TOKEN} again.`, account)], 'claude-code', { ...account, key: FAKE_TOKEN }),
    );
    const { engine, options } = receiver.store;
    const records = (await engine.read((sql) => sql.all('SELECT data FROM batches'))).flatMap(readBatch);
    for (const text of [JSON.stringify(records), storedBytes(options.location).toString('latin1')]) {
      expect(text).toContain('Never use [REDACTED:');
      for (const secret of [FAKE_TOKEN, ...Object.values(account)]) expect(text).not.toContain(secret);
    }
  });

  test('a forgotten session stays forgotten, with the spans that turn out to be its own', async () => {
    const receiver = await start('sqlite');
    await receiver.send(logs([prompt(1, 'first')]), logs([prompt(1, 'first', { 'session.id': 'chat' })]));
    await forget(receiver.store, { sessions: ['s1', 'chat'] });
    await receiver.send(logs([prompt(1, 'first'), prompt(2, 'second')]), spans(editSpan(2)));
    expect(storedBytes(receiver.store.options.location).includes('quokka')).toBe(true);
    await receiver.send(spans(ROOT), spans(editSpan(3)));
    expect(await receiver.items()).toEqual([]);
    expect(storedBytes(receiver.store.options.location).includes('quokka')).toBe(false);
  });
});

describe.each(ENGINES)('the project lists, on %s', (engine) => {
  const inFolder = (folder, session) => {
    const text = `<session_context>\n- **Workspace Directories:**\n  - ${folder}\n`;
    const fields = { 'session.id': session, prompt: session, request_text: [{ role: 'user', parts: [{ text }] }] };
    return logs([event(1, 'gemini_cli.user_prompt', fields)], 'gemini-cli');
  };

  test('only a session that names a folder which they let in is stored, and the sender is told', async () => {
    const receiver = await start(engine, { exclude: ['/repo/private'], share: ['/'] });
    const later = (second, session) =>
      logs([event(second, 'gemini_cli.user_prompt', { 'session.id': session, prompt: `at ${second}` })]);
    await receiver.send(inFolder('/repo/open', 'open'), inFolder('/repo/private', 'private'), later(3, 'private'));
    await receiver.send(later(3, 'open'), later(2, 'open'), later(3, 'open'));
    const answer = await post(receiver.url, logs([prompt(1, 'nowhere'), prompt(2, 'nowhere')]));
    expect(JSON.parse(answer.body)).toEqual({
      partialSuccess: { rejectedLogRecords: '2', errorMessage: receiver.problems[0] },
    });
    expect((await receiver.of('user_turn')).map(({ text }) => text)).toEqual(['open', 'at 2', 'at 3']);

    const partial = readProto(
      protoBytes(readProto((await post(receiver.url, fixture('codex-0.177.3/protobuf.pb'), PROTOBUF)).body), 1),
    );
    expect(protoInteger(partial, 1)).toBeGreaterThan(1n);
    expect(protoText(partial, 2)).toBe(receiver.problems[0]);
  });
});

describe('the protocol', () => {
  const BODY = JSON.stringify(logs([prompt(1, 'hello')]));

  test('success is an empty answer in the encoding of the request', async () => {
    const { url, of } = await start('sqlite');
    for (const path of ['/v1/logs', '/v1/traces', '/v1/metrics']) {
      expect(await post(url, '{}', {}, { path })).toMatchObject({
        status: 200,
        headers: { 'content-type': 'application/json' },
        body: Buffer.from('{}'),
      });
      expect(await post(url, '', PROTOBUF, { path })).toMatchObject({
        status: 200,
        headers: PROTOBUF,
        body: Buffer.alloc(0),
      });
    }
    const untidy = `\uFEFF{"newField":1,${BODY.slice(1).replaceAll('[{', '[\r\n{')}`;
    const headers = { 'content-encoding': 'GZIP', 'content-type': 'Application/JSON; charset=utf-8' };
    expect((await fetch(`${url}/v1/logs`, { method: 'POST', headers, body: gzipSync(untidy) })).status).toBe(200);
    expect(await of('user_turn')).toHaveLength(1);
  });

  test('what is refused has its status and a reason, and nothing of it is stored', async () => {
    const { url, items } = await start('sqlite');
    const gzip = { 'content-encoding': 'gzip' };
    const padded = BODY.padEnd(20 * MIB + 1);
    const cases = [
      [403, BODY, { origin: 'null' }],
      [403, BODY, { 'sec-fetch-site': 'cross-site' }],
      [403, BODY, { 'sec-fetch-mode': 'no-cors' }],
      [403, BODY, { host: 'localhost.example.com:4318' }],
      [403, '', { origin: 'https://example.com' }, { method: 'OPTIONS' }],
      [415, BODY, { 'content-type': 'text/plain' }],
      [415, BODY, { 'content-encoding': 'br' }],
      [404, BODY, {}, { path: '/' }],
      [405, BODY, {}, { method: 'PUT' }],
      [400, BODY.slice(0, -1)],
      [400, logs([prompt(1, 'hello'), 7])],
      [400, logs([{ body: JSON.parse(`${'['.repeat(600)}${']'.repeat(600)}`) }])],
      [400, BODY, gzip],
      [400, fixture('codex-0.177.3/protobuf.pb').subarray(0, -9), PROTOBUF],
      [400, Buffer.alloc(5 * MIB, '\x10\x01'), PROTOBUF],
      [413, padded],
      [413, padded, { 'transfer-encoding': 'chunked' }],
      [413, gzipSync(padded), gzip],
      [413, logs(Array(50_001).fill({}))],
      [413, logs(Array(100).fill({}), 'app', { large: 'x'.repeat(MIB) })],
    ];
    for (const [index, [status, body, headers, target]] of cases.entries()) {
      const answer = await post(url, body, headers, target);
      expect([index, answer.status]).toEqual([index, status]);
      expect(headers === PROTOBUF ? protoText(readProto(answer.body), 2) : JSON.parse(answer.body).message).toMatch(
        /\w+ \w+/,
      );
    }
    expect(await items()).toEqual([]);
    for (const host of ['LOCALHOST:4318', '[::1]:4318']) expect((await post(url, BODY, { host })).status).toBe(200);
  });

  test('a failure of the store is a 503, keeps nothing of the request, and loses nothing when it is sent again', async () => {
    const { store, url, items, of, problems } = await start('sqlite');
    const run = (statement) => store.engine.write((sql) => sql.script(statement));
    await run(
      "CREATE TRIGGER full BEFORE INSERT ON turns WHEN new.session_id = 's2' BEGIN SELECT RAISE(FAIL, 'disk full'); END",
    );
    const body = logs([prompt(1, 'one'), prompt(2, 'two', { 'session.id': 's2' })]);
    expect(await post(url, body)).toMatchObject({ status: 503, headers: { 'retry-after': '1' } });
    expect(problems[0]).toContain('disk full');
    expect(await items()).toEqual([]);
    await run('DROP TRIGGER full');
    expect((await post(url, body)).status).toBe(200);
    expect(await of('user_turn')).toHaveLength(2);
  });

  test('while the store is busy no request succeeds, and those that there is no room for are told to come again', async () => {
    const { store, url, of } = await start('sqlite');
    let release = () => {};
    const busy = store.engine.write(() => new Promise((resolve) => (release = resolve)));
    const statuses = [];
    const sent = Array.from({ length: 5 }, async () => statuses.push((await post(url, BODY.padEnd(15 * MIB))).status));
    await vi.waitFor(() => expect(statuses).toContain(503), 20_000);
    expect(statuses).not.toContain(200);
    release();
    await Promise.all([busy, ...sent]);
    expect((await post(url, BODY.padEnd(15 * MIB))).status).toBe(200);
    expect(await of('user_turn')).toHaveLength(1);
  });

  test('a token is asked of every request, by whatever name it came', async () => {
    const { url } = await start('sqlite', {}, { token: TOKEN });
    for (const authorization of ['', TOKEN, `Bearer ${TOKEN}x`, 'Bearer '])
      expect((await post(url, BODY, { authorization })).status).toBe(401);
    expect((await post(url, BODY, { authorization: `bearer ${TOKEN}`, host: 'archive.example.com' })).status).toBe(200);
    expect((await post(url, BODY, { authorization: `Bearer ${TOKEN}`, origin: url })).status).toBe(403);
  });

  test('only a loopback address goes without a token', () => {
    for (const address of ['127.0.0.1', '127.8.9.1', '::1'])
      expect(() => checkAddress(address, undefined)).not.toThrow();
    for (const address of ['0.0.0.0', '::', '192.0.2.1', '::ffff:192.0.2.1']) {
      expect(() => checkAddress(address, undefined)).toThrow('needs a token');
      expect(() => checkAddress(address, '')).toThrow('16 or more');
      expect(() => checkAddress(address, TOKEN)).not.toThrow();
    }
  });
});

describe('the command', () => {
  async function serve(HOME, args = []) {
    const child = spawn(process.execPath, [CLI, 'otlp', '--port', '0', '--json', ...args], { env: { HOME } });
    onTestFinished(() => void child.kill('SIGKILL'));
    const { url } = JSON.parse((await once(child.stdout, 'data'))[0]);
    return { url, stop: async (signal) => child.kill(signal) && (await once(child, 'exit'))[0] };
  }
  const replayed = (HOME, type, ...args) =>
    itemsOf(
      memscribe(['replay', ...args], { env: { HOME } })
        .stdout.trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
      type,
    );

  test('what was answered survives a kill, counts once after a restart, and gives way to the log of its session', async () => {
    const home = scratch({ '.claude/projects/-repo/s1.jsonl': new ClaudeLog().user('hello').text });
    const killed = await serve(home);
    expect((await post(killed.url, logs([prompt(1, 'hello'), prompt(2, 'more')]))).status).toBe(200);
    await killed.stop('SIGKILL');
    const again = await serve(home, ['--token-file', scratchFile(`\uFEFF${TOKEN}\r\n`)]);
    expect((await post(again.url, '{}')).status).toBe(401);
    expect((await post(again.url, logs([prompt(1, 'hello')]), { authorization: `Bearer ${TOKEN}` })).status).toBe(200);
    expect(await again.stop('SIGTERM')).toBe(0);
    expect(replayed(home, 'user_turn', '--no-sync').map(({ text }) => text)).toEqual(['hello', 'more']);
    expect(replayed(home, 'user_turn').map(({ source, text }) => [source, text])).toEqual([['claude_code', 'hello']]);
  });

  test.each(['before', 'after'])("spans count once where Copilot's database has them too, synced %s", async (when) => {
    const home = scratch();
    const folder = { darwin: 'Library/Application Support', win32: 'AppData/Roaming' }[process.platform] ?? '.config';
    const database = join(home, folder, 'Code/User/globalStorage/github.copilot-chat/agent-traces.db');
    mkdirSync(dirname(database), { recursive: true });
    await createDatabase(database, fixture('genai-written/multi_edit_single_commit.sql').toString());
    const parsed = await collect(parseFile(database));
    const sent = parsed
      .flatMap(({ raw }) => (raw ? JSON.parse(raw) : []))
      .map(({ signal, resource, scope, ...rest }) => rest);
    if (when === 'before') memscribe(['sync'], { env: { HOME: home } });
    const { url, stop } = await serve(home);
    expect((await post(url, spans(...sent), {}, { path: '/v1/traces' })).status).toBe(200);
    expect(await stop('SIGINT')).toBe(0);
    expect(itemsOf(parsed, 'episode').length).toBeGreaterThan(0);
    for (const type of ['usage', 'episode', 'retraction'])
      expect(replayed(home, type)).toHaveLength(itemsOf(parsed, type).length);
  });

  test('a wrong call, and a port that is taken, are named', async () => {
    const run = (args, env = {}) => memscribe(['otlp', ...args], { env: { HOME: scratch(), ...env }, timeout: 20_000 });
    expect(run(['--host', '192.0.2.1', '--port', '0'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('needs a token'),
    });
    expect(run(['--port', '0'], { MEMSCRIBE_OTLP_TOKEN: 'short' })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('16 or more'),
    });
    expect(run(['--port', '70000']).status).toBe(2);
    const { port } = new URL((await start('sqlite')).url);
    expect(run(['--port', port])).toMatchObject({ status: 1, stderr: expect.stringContaining('is in use') });
  });
});
