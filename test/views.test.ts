import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { itemsOf } from '@memscribe/core';
import {
  findSessions,
  listSessions,
  openStore,
  replay,
  type Store,
  statsOf,
  statusAt,
  sync,
  transcriptOf,
} from '@memscribe/store';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { widthOf } from '../packages/cli/src/terminal.ts';
import { renderTable } from '../packages/cli/src/views/table.ts';
import { ClaudeLog, toLines } from './support/logs.ts';
import { collect, memscribe, scratch } from './support/scratch.ts';
import { ENGINES, newLocation } from './support/stores.ts';

const fixture = (path) => readFileSync(`fixtures/${path}.jsonl`, 'utf8');
const claudePath = (name) => `.claude/projects/shop/${name}.jsonl`;
const RECORDED = {
  [claudePath('a')]: fixture('claude_code/2.1.358/rewind_compaction'),
  [claudePath('b')]: fixture('claude_code/2.1.358/subagent_thread'),
  [claudePath('b/subagents/agent-c')]: fixture('claude_code/2.1.358/subagent_thread.child'),
  '.codex/sessions/2026/12/30/rollout-a.jsonl': fixture('codex/0.177.3/rewind_compaction'),
  '.codex/sessions/2026/12/30/rollout-b.jsonl': fixture('codex/0.177.3/rewind_compaction.continued'),
  '.copilot/session-state/a/events.jsonl': fixture('copilot/1.0.102/subagent_thread'),
};

/** The log as another session, with ids of its own. */
function asSession(log, sessionId, fields = {}) {
  const own = (uuid) => uuid && `${sessionId}-${uuid}`;
  return toLines(
    log.records.map((each) => ({
      ...each,
      uuid: own(each.uuid),
      parentUuid: own(each.parentUuid),
      sessionId,
      ...fields,
    })),
  );
}

function cliIn(files, env = {}) {
  const home = scratch(files);
  const run = (...args) => memscribe(args, { env: { HOME: home, TZ: 'UTC', ...env } });
  return { home, run, json: (...args) => JSON.parse(run(...args, '--json').stdout) };
}

describe.each(ENGINES)('the queries on %s', (engine) => {
  let store: Store;
  const read = (query, ...args) => store.engine.read((sql) => query(sql, store, ...args));
  beforeAll(async () => {
    store = await openStore({ location: await newLocation(engine), share: ['/'] });
    await sync(store, { home: scratch(RECORDED), env: {} });
  });
  afterAll(() => store.engine.close());

  it('list the newest first, with subagents under their parents', async () => {
    const { sessions, total } = await read(listSessions, {}, 3);
    expect(total).toBe(4);
    expect(
      sessions.map((each) => [
        each.short_id,
        each.counts.edits,
        each.totals.edits,
        each.subagents.map((sub) => sub.short_id),
      ]),
    ).toEqual([
      ['01a2c571', 4, 4, []],
      ['127f3705', 4, 4, []],
      ['d32fe4a0', 0, 1, ['agent-a3d2d1f9']],
    ]);
    expect((await read(listSessions, { project: 'store' })).sessions.map(({ source }) => source)).toEqual(['copilot']);
  });

  it('take the start of an id in either case, and refuse one that names none or several', async () => {
    const find = (id) => store.engine.read((sql) => findSessions(sql, { sessions: [id] }));
    expect((await find('D32F')).map(({ session_id }) => session_id.slice(0, 8))).toEqual(['agent-a3', 'd32fe4a0']);
    await expect(find('agent-')).rejects.toThrow('2 sessions begin with "agent-"');
    for (const id of ['', '%', '_']) await expect(find(id)).rejects.toThrow('no session begins');
  });

  it('sum up to what replay gives, in every table', async () => {
    const records = await store.engine.read(async (sql) => collect(replay(sql, store, await findSessions(sql))));
    const of = (kind) =>
      itemsOf(
        records.flat().flatMap(({ items }) => items),
        kind,
      );
    const sum = (rows, pick) => rows.reduce((all, row) => all + pick(row), 0);
    const tokens = ['input', 'cache_read', 'cache_write', 'output'].map((name) => `${name}_tokens`);
    const expected = {
      prompts: of('user_turn').filter(({ origin }) => origin === 'human').length,
      edits: of('episode').length,
      added_lines: sum(of('episode'), ({ diff }) => diff.added_lines),
      removed_lines: sum(of('episode'), ({ diff }) => diff.removed_lines),
      ...Object.fromEntries(tokens.map((name) => [name, sum(of('usage'), (usage) => usage[name])])),
    };
    const { total, by } = await read(statsOf);
    expect(total).toEqual({ sessions: 4, subagents: 2, ...expected, edits: 10 });
    expect(Object.keys(by)).toEqual(['tool', 'model', 'project', 'day']);
    for (const rows of Object.values(by))
      for (const [name, value] of Object.entries(expected)) expect(sum(rows, (row) => row[name])).toBe(value);
  });

  it.each(['127f', '01a2'])('mark the turn that %s rewound, and no other', async (id) => {
    const items = (await read(async (sql) => collect((await transcriptOf(sql, store, id)).items))).flat();
    const undone = items.filter((item) => item.undone === 'rewound');
    expect(itemsOf(undone, 'user_turn').flatMap(({ origin, text }) => (origin === 'human' ? text : []))).toEqual([
      'Use Stripe rather than PayPal for checkout.',
    ]);
    expect(itemsOf(undone, 'episode').map(({ path }) => path)).toEqual(['/srv/demo/shop/src/checkout.ts']);
  });

  it('tell the status, and make no store for that', async () => {
    const status = await statusAt(store.options);
    expect(status.store.bytes).toBeGreaterThan(10_000);
    expect(
      status.tools.map((tool) => [tool.source, tool.logs_found, tool.sessions, tool.subagents, tool.drift]),
    ).toEqual([
      ['claude_code', 3, 2, 1, []],
      ['codex', 2, 1, 0, []],
      ['copilot', 1, 1, 1, []],
    ]);
    const vacant = { location: await newLocation(engine) };
    await statusAt(vacant);
    expect((await statusAt(vacant)).store.format).toBeNull();
  });
});

describe('sessions', () => {
  it('gives ids that begin alike enough of their start, and says when it cuts the list', () => {
    const ids = ['01a2c571-077f-7551', '01a2c571-0a00-7000', 'ffffffff-0000'];
    const { run, json } = cliIn(
      Object.fromEntries(ids.map((id, n) => [claudePath(n), asSession(new ClaudeLog().user('Hi'), id)])),
    );
    expect(json('sessions').sessions.map(({ short_id }) => short_id)).toEqual([
      '01a2c571-07',
      '01a2c571-0a',
      'ffffffff',
    ]);
    const { stdout, stderr } = run('sessions', '--limit', '1');
    expect(stdout).toMatch(/^SESSION .*\n01a2c571-07 +2026-01-01 00:00 +claude_code +repo +1 +0 +0 +Hi\n$/);
    expect(stderr).toContain('the newest 1 of 3');
  });

  it('unfolds subagents on request', () => {
    const { run } = cliIn(RECORDED);
    expect(run('sessions', 'd32').stdout).toMatch(/^SESSION.*\nd32fe4a0 .* \[\+1\] Have a subagent.*\n$/);
    expect(run('sessions', 'd32', '--subagents').stdout).toMatch(/\n└ agent-a3d2d1f9 .* Raise the page size/);
  });
});

describe('show', () => {
  it('tells a session whole, then its subagent, which cannot be resumed', () => {
    const { run, json } = cliIn(RECORDED);
    const { stdout } = run('show', 'd32');
    expect(stdout).toContain('Resume    cd /srv/demo/shop && claude --resume d32fe4a0-');
    expect(stdout).toMatch(/Call {2}Agent.*── Subagent agent-a3d2d1f9 ──.*\n {4}\+export const pageSize = 50;/s);
    expect(stdout).not.toContain('old_string');
    expect(run('show', 'd32', '--full').stdout).toContain('old_string');
    expect(json('show', 'agent-a3').resume).toBeNull();
  });

  it('marks what has vanished from the log', () => {
    const log = new ClaudeLog().user('First').assistant('One');
    const before = log.text;
    const { home, run } = cliIn({
      [claudePath('a')]: log.user('Use Stripe rather than PayPal.').assistant('Two').text,
    });
    run('sync');
    writeFileSync(join(home, claudePath('a')), before);
    expect(run('show', 's1').stdout).toMatch(
      /You \(\S+ \S+\)\n {4}First.*, vanished\)\n {4}Use Stripe.*Decision \(vanished\)/s,
    );
  });

  it('keeps hostile text as text, on a terminal and in Markdown', () => {
    const hostile = '``` <img src=x> ![i](https://a.test/i) \x1b[2J\x9b2J\u202e\r````\n# https://a.test `';
    const log = new ClaudeLog()
      .user(hostile)
      .assistant(hostile)
      .call(hostile, { command: hostile })
      .edit(`/repo/${hostile}`, 'a', hostile);
    const { run } = cliIn({ [claudePath('a')]: asSession(log, 's1', { cwd: `/${hostile}`, gitBranch: hostile }) });
    const markdown = run('show', 's1', '--markdown', '--full').stdout;
    const calls = [['show', 's1'], ['show', 's1', '--json'], ['sessions'], ['stats']];
    for (const text of [markdown, ...calls.map((args) => run(...args).stdout)]) {
      expect(text).toContain('<img');
      expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    }
    // As CommonMark reads them: a fence ends at one at least as long, and a span at a run of the same length.
    const outside = markdown
      .replace(/^(`{3,})\w+\n.*?^ {0,3}\1`* *$/gms, '')
      .replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, '');
    expect(outside).toContain('### You');
    expect(outside).not.toMatch(/[<[`]|https/);
  });

  it('quotes the folder for a shell, and offers no command for an id that could pass for an option', () => {
    const cwd = join(scratch(), "it's $(here) \\'; é\\");
    mkdirSync(cwd);
    const log = new ClaudeLog().user('Hi');
    const { run, json } = cliIn({
      [claudePath('a')]: asSession(log, 's1', { cwd }),
      [claudePath('b')]: asSession(log, '--yolo'),
      [claudePath('c')]: asSession(log, 's3', { cwd: '-' }),
    });
    const script = `claude() { printf '%s|' "$PWD" "$@"; }; ${json('show', 's1').resume.command}`;
    expect(execFileSync('sh', ['-c', script], { encoding: 'utf8' })).toBe(`${cwd}|--resume|s1|`);
    expect(JSON.parse(run('show', '--json', '--', '--yolo').stdout).resume).toBeNull();
    expect(json('show', 's3').resume.command).toBe('claude --resume s3');
  });
});

describe('stats', () => {
  const reply = (log, model, output_tokens, timestamp) =>
    log.assistant(
      'Done.',
      { id: `${model}${timestamp}`, model, usage: { input_tokens: 0, output_tokens } },
      { timestamp },
    );
  const log = new ClaudeLog().user('Go').edit();
  reply(log, 'small', 1, '2026-01-01T00:01:00Z');
  reply(log, 'large', 10, '2026-01-01T18:14:00Z');
  reply(log, 'large', 100, '2026-01-01T18:16:00Z');
  const { json } = cliIn({ [claudePath('a')]: log.text }, { TZ: 'Asia/Kathmandu' });
  const figures = (rows) =>
    rows.map(({ name, sessions, edits, output_tokens }) => [name, sessions, edits, output_tokens]);

  it('goes by local days, and gives an edit to the model of its time', () => {
    const { total, by } = json('stats', '--group-by', 'Day,model');
    expect(figures(by.day)).toEqual([
      ['2026-01-01', 1, 1, 11],
      ['2026-01-02', 1, 0, 100],
    ]);
    expect(figures(by.model)).toEqual([
      ['large', 1, 0, 110],
      ['small', 1, 1, 1],
    ]);
    expect([total.sessions, by.tool]).toEqual([1, undefined]);
  });

  it('cuts a session at --since and --until', () => {
    expect(json('stats', '--since', '2026-01-02').total).toMatchObject({ edits: 0, output_tokens: 100 });
    expect(json('stats', '--until', '2026-01-01').total).toMatchObject({ edits: 1, output_tokens: 11 });
  });
});

it('status still shows drift after a sync with nothing new, and does not sync', () => {
  const { home, run, json } = cliIn({ [claudePath('a')]: new ClaudeLog().user('Hi').add({ type: 'novelty' }).text });
  run('sync');
  run('sync');
  writeFileSync(join(home, claudePath('b')), asSession(new ClaudeLog().user('Hi'), 's2'));
  expect(run('status').stdout).toContain(
    'claude_code: 1 session with unknown records; the latest is s1, version 2.1.100',
  );
  expect(json('status').tools).toMatchObject([{ logs_found: 1, sessions: 1, unknown_records: 1 }]);
});

it('a pattern that was added after storing holds for all that is printed', () => {
  const secret = 'acme_12345678';
  const log = new ClaudeLog().user(`${secret} ${'x'.repeat(96)} ${secret}`).edit(`/${secret}/a.ts`, 'a', secret);
  log.assistant(secret, { id: 'r', model: secret, usage: { output_tokens: 1 } });
  const { home, run } = cliIn({ [claudePath('a')]: asSession(log, 's1', { cwd: `/${secret}`, gitBranch: secret }) });
  expect(run('sessions').stdout).toContain(secret);
  const config = join(home, 'rules.toml');
  writeFileSync(config, "[[redact.patterns]]\nlabel = 'own'\npattern = 'acme_[0-9]{8}'\n");
  for (const args of [
    ['sessions', '--json'],
    ['show', 's1', '--full'],
    ['show', 's1', '--json'],
    ['stats', '--json'],
  ]) {
    const { stdout } = run(...args, '--config', config);
    expect(stdout).toContain('[REDACTED:own]');
    expect(stdout).not.toContain('acme_');
  }
});

it('an empty store says what to do next, and a wrong call is refused', () => {
  const { home, run } = cliIn({});
  const advice = expect.stringContaining('"memscribe sync"');
  expect(run('status')).toMatchObject({ status: 0, stderr: advice });
  expect(existsSync(join(home, '.local'))).toBe(false);
  for (const name of ['sessions', 'stats']) expect(run(name)).toEqual({ status: 0, stdout: '', stderr: advice });
  expect(run('show', 'a')).toMatchObject({ status: 1, stderr: advice });
  for (const args of [['show'], ['sessions', '--limit', '0'], ['stats', '--group-by', 'moon']])
    expect(run(...args).status).toBe(2);
});

it('a table lines up wide characters, and cuts text before it drops a column', () => {
  const columns = [
    { heading: 'NAME', cell: ([name]) => name, least: 6 },
    { heading: 'COUNT', cell: ([, count]) => count, isNumeric: true, spare: 1 },
  ];
  const rows = [
    ['注文サービス', 1200],
    ['cafe\u0301 🙂', 3],
  ];
  const linesAt = (width) =>
    renderTable(rows, columns, { columns: width, paint: (_, text) => text })
      .trimEnd()
      .split('\n');
  expect(linesAt(80)).toEqual(['NAME          COUNT', '注文サービス  1,200', 'cafe\u0301 🙂           3']);
  expect(linesAt(15)).toEqual(['NAME      COUNT', '注文サ…   1,200', 'cafe\u0301 🙂       3']);
  expect(linesAt(10).map(widthOf)).toEqual([4, 9, 7]);
});
