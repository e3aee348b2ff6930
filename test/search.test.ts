import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { remarksOn, search } from '@memscribe/recall/search';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { renderHits } from '../packages/cli/src/views/search-view.ts';
import { newArchive, put } from './support/archive.ts';
import { ClaudeLog, CodexLog, toLines } from './support/logs.ts';
import { FAKE_TOKEN, memscribe, scratch, scratchFile } from './support/scratch.ts';
import { ENGINES } from './support/stores.ts';

/** The log with another session id, folder or day. */
function textOf(log, sessionId, { cwd = '/repo', day = '2026-01-01' } = {}) {
  const own = (id) => id && `${sessionId}-${id}`;
  return toLines(
    log.records.map(({ uuid, parentUuid, timestamp, ...record }) => ({
      ...{ ...record, sessionId, cwd, uuid: own(uuid), parentUuid: own(parentUuid) },
      timestamp: timestamp.replace('2026-01-01', day),
    })),
  );
}
const said = (session, text, place) => textOf(new ClaudeLog().user(text), session, place);

describe.each(ENGINES)('on %s', (engine) => {
  async function searcher(logs, options = {}) {
    const archive = await newArchive(engine, options);
    await archive.syncFiles('claude_code', ...logs.map((text) => scratchFile(text)));
    const find = (query, filter) => search(archive.store, query, filter);
    const sessions = async (query, filter) =>
      (await find(query, filter)).sessions.map((each) => each.session_id).sort();
    return { archive, find, sessions };
  }
  const marked = ({ snippet, highlights }) => highlights.map(([start, end]) => snippet.slice(start, end));

  test('each kind of text is found, with its event', async () => {
    const log = new ClaudeLog()
      .user('Why is the aardvark slow?')
      .assistant('A badger holds the lock.')
      .call('Bash', { command: 'cheetah --verbose' })
      .result('Error: \x1b[31mdingo\x1b[0m not found')
      .edit('/repo/a.ts', 'old', 'const egret = 1;');
    const { find } = await searcher([log.text]);
    const first = async (query, kinds) => (await find(query, { kinds })).hits.map((hit) => [hit.kind, hit.event_id]);
    expect(await first('aardvark')).toEqual([['prompt', 'u0']]);
    expect(await first('badger')).toEqual([['reply', 'u1']]);
    expect(await first('cheetah')).toEqual([['command', 'u2']]);
    expect(await first('dingo')).toEqual([['output', 'u3']]);
    expect(await first('egret', ['diff'])).toEqual([['diff', 'u5#file_edit']]);
  });

  test('words, identifiers, paths, phrases and unspaced scripts are found and marked', async () => {
    const { find, sessions } = await searcher([
      said('stem', 'Checkout timed out while retrying connections at the Café.'),
      said('camel', 'Raise maxRetryCount please.'),
      said('snake', 'Lower max_retry_count in src/db/pool.ts please.'),
      said('apart', 'Count each retry, up to max. Pool lives in db.'),
      said('ja', '注文サービスの接続プールを見直してください'),
      said('ko', '데이터베이스 연결을 확인하세요 API接口'),
    ]);
    for (const [query, expected, marks] of [
      ['times connection cafe', ['stem'], ['timed', 'connections', 'Café']],
      ['maxRetryCount', ['camel', 'snake']],
      ['max_retry_count', ['camel', 'snake']],
      ['max retry count', ['apart', 'camel', 'snake']],
      ['raise max retry count', ['camel'], ['Raise', 'maxRetryCount']],
      ['db/pool.ts', ['snake'], ['db/pool.ts']],
      ['"max retry"', ['snake'], ['max_retry']],
      ['"retry max"', []],
      ['接続', ['ja'], ['接続']],
      ['接続プール', ['ja'], ['接続プール']],
      ['注', ['ja'], ['注']],
      ['い', ['ja'], ['い']],
      ['接', ['ja', 'ko']],
      ['続接', []],
      ['연결'.normalize('NFD'), ['ko'], ['연결']],
      ['api接口', ['ko'], ['API接口']],
    ]) {
      expect([query, await sessions(query)]).toEqual([query, expected]);
      const { hits, matched } = await find(query);
      expect(matched).toBe('all');
      if (marks) expect(marked(hits[0])).toEqual(marks);
    }
  });

  test('where nothing has all words, any will do, and it says so', async () => {
    const { find } = await searcher([
      said('one', 'Redis cache'),
      said('two', 'Redis queue worker'),
      said('ja', '接続の数'),
    ]);
    const loose = await find('redis queue zebra');
    expect([loose.matched, loose.hits.map((hit) => hit.session_id)]).toEqual(['any', ['two', 'one']]);
    expect(remarksOn(loose)).toEqual([expect.stringContaining('any of them')]);
    expect(await find('接続を見直す')).toMatchObject({ matched: 'any', hits: [{ session_id: 'ja' }] });
    expect(await find('zebra yak')).toMatchObject({ matched: 'all', hits: [] });
  });

  test('a prompt ranks above output, and a session gives its best three', async () => {
    const long = new ClaudeLog();
    for (let step = 0; step < 6; step++) long.call('Bash', { command: 'ls' }).result('one deadlock happened here');
    const { find } = await searcher([textOf(long, 'long'), said('short', 'one deadlock happened here')]);
    const { hits, has_more } = await find('deadlock');
    expect([hits.map((hit) => hit.session_id), has_more]).toEqual([['short', 'long', 'long', 'long'], true]);
    expect((await find('deadlock', { sessions: ['lo'] })).hits).toHaveLength(6);
    expect(await find('deadlock', { limit: Number.POSITIVE_INFINITY })).toMatchObject({
      hits: { length: 7 },
      has_more: false,
    });
  });

  test('filters come before the limit', async () => {
    const weak = 'Somewhere in this rather long sentence stands the word deadlock, among many others.';
    const spanning = new ClaudeLog().user('deadlock').user(weak, { timestamp: '2026-05-01T00:00:00.000Z' });
    const editor = new ClaudeLog()
      .user(weak)
      .edit('/repo/src/db.ts', 'a', 'deadlock')
      .edit('/repo/src/mydb.ts', 'a', 'deadlock');
    const mentions = new ClaudeLog().user('deadlock').edit('/repo/main.ts', 'a', 'import "src/db.ts"');
    const { archive, find, sessions } = await searcher([
      ...[
        said('strong', 'deadlock'),
        said('elsewhere', weak, { cwd: '/other' }),
        said('old', weak, { day: '2025-01-01' }),
      ],
      ...[textOf(spanning, 'spanning'), textOf(editor, 'editor'), textOf(mentions, 'mentions')],
    ]);
    await archive.syncFiles('codex', scratchFile(new CodexLog().prompt(weak).text));
    const best = (filter) => sessions('deadlock', { ...filter, limit: 1 });
    expect(await best({ source: 'codex' })).toEqual(['thread']);
    expect(await best({ project: '/other' })).toEqual(['elsewhere']);
    expect(await best({ project: 'nowhere' })).toEqual([]);
    expect(await best({ until: Date.UTC(2025, 5) })).toEqual(['old']);
    expect(await best({ kinds: ['diff'] })).toEqual(['editor']);
    expect(await best({ capturedBy: 'nobody' })).toEqual([]);
    expect((await find('deadlock', { since: Date.UTC(2026, 3), limit: 1 })).hits).toMatchObject([
      { event_id: 'spanning-u1' },
    ]);
    for (const file of ['db.ts', 'src/db.ts', '/repo/src/db.ts']) {
      const { hits } = await find('deadlock', { file, kinds: ['prompt', 'diff'] });
      expect(hits.map((hit) => `${hit.session_id} ${hit.path}`).sort()).toEqual([
        'editor /repo/src/db.ts',
        'editor null',
      ]);
    }
    expect(await sessions('deadlock', { file: 'src' })).toEqual(['editor']);
  });

  test('any query text is safe', async () => {
    const { find, sessions } = await searcher([said('s', 'Near the end, not drop table events.')]);
    const odd = [
      '',
      ' ',
      '*',
      '"',
      '""',
      '-',
      '\0',
      '\ud800',
      "'",
      '\\',
      ':*',
      '(',
      '&|!',
      '<->',
      '?',
      '$1',
      '・',
      'x'.repeat(1e6),
    ];
    for (const query of odd) expect((await find(query)).hits).toEqual([]);
    for (const query of [
      'NEAR(end',
      'end NOT drop',
      'text:x end*',
      '"end',
      "end'; drop table events; --",
      'end\0',
      '!end & ^drop',
    ])
      expect([query, await sessions(query)]).toEqual([query, ['s']]);
    expect(await find('end '.repeat(1e5))).toMatchObject({ hits: { length: 1 }, is_query_cut: true });
    const unit = fc.oneof(
      fc.constantFrom(...odd.slice(0, -1), 'the', 'OR', '接', '_'),
      fc.string({ unit: 'binary', maxLength: 3 }),
    );
    await fc.assert(
      fc.asyncProperty(fc.string({ unit }), async (query) => Array.isArray((await find(query)).hits)),
      { seed: 7, numRuns: 100 },
    );
  });

  test('the commonest words hide no hit, and it says where they were left out', async () => {
    const { find } = await searcher([said('s', 'Open the file.')]);
    const ignored = engine === 'postgres' ? ['the'] : [];
    expect(await find('the file')).toMatchObject({ matched: 'all', hits: { length: 1 }, ignored_words: ignored });
    expect(await find('the')).toMatchObject({ hits: { length: 1 - ignored.length }, ignored_words: ignored });
  });

  test('of thousands of matches the latest sessions come first, and the older ones are still reached', async () => {
    const log = new ClaudeLog();
    for (let step = 0; step < 1100; step++) log.assistant('common');
    const days = ['2026-03-01', '2026-01-01', '2026-04-01', '2026-02-01'];
    const { find } = await searcher(
      [...days, '2025-01-01', '2025-02-01', '2025-03-01', '2025-04-01'].map((day) => textOf(log, day, { day })),
    );
    const few = await find('common', { limit: 11 });
    expect([few.ranked, few.sessions.map((each) => each.session_id).sort()]).toEqual(['latest', days.toSorted()]);
    expect((await find('common', { limit: 100 })).sessions).toHaveLength(8);
  });

  test('turns that were rewound or have vanished are marked', async () => {
    const log = new ClaudeLog().user('Start the walrus.').assistant('Started.').user('Paint the walrus.').edit();
    log.user('Feed the walrus.', { parentUuid: 'u1' }).assistant('Fed.').user('Wash the walrus.');
    const { archive, find } = await searcher([]);
    const path = scratchFile(log.text);
    await archive.syncFiles('claude_code', path);
    await archive.syncFiles('claude_code', put(path, toLines(log.records.slice(0, -1))));
    const { hits } = await find('walrus', { sessions: ['s1'] });
    expect(Object.fromEntries(hits.map((hit) => [hit.snippet.split(' ')[0], hit.retracted]))).toEqual({
      ...{ Start: null, Paint: 'rewound', Feed: null, Wash: 'vanished' },
    });
  });

  test('a secret is not found, nor what a newer pattern hides', async () => {
    const { archive, find } = await searcher([said('s', `Deploy ${FAKE_TOKEN} for ACME-12345 today.`)]);
    expect((await find(FAKE_TOKEN)).hits).toEqual([]);
    expect((await find('ACME-12345')).hits).toHaveLength(1);
    const rules = { redact: { patterns: [{ label: 'ticket', pattern: 'ACME-\\d+' }] } };
    const { store } = await newArchive(engine, { location: archive.store.options.location, rules });
    expect((await search(store, 'ACME-12345')).hits).toEqual([]);
    const result = await search(store, 'deploy');
    expect(result.hits[0].snippet).toContain('[REDACTED:ticket]');
    expect(JSON.stringify(result)).not.toContain('12345');
  });

  test('a snippet is the stretch with the most words', async () => {
    const filler = 'lorem ipsum '.repeat(50);
    const { find } = await searcher([said('s', `socket ${filler} the socket was closed ${filler}`)]);
    const [hit] = (await find('socket closing')).hits;
    expect(hit.snippet).toMatch(/^…\w.{10,60}socket was closed.{50,160}\w…$/);
    expect(marked(hit)).toEqual(['socket', 'closed']);
  });
});

describe('the command', () => {
  const hostile = 'Fix the \x1b]0;title\x07 walrus \x1b[2J\x9b\u202e now';
  function newHome() {
    const HOME = scratch({ '.claude/projects/b/two.jsonl': said('two', 'A walrus elsewhere.') });
    mkdirSync(join(HOME, 'shop/.git'), { recursive: true });
    writeFileSync(join(HOME, 'shop/.git/HEAD'), 'ref: refs/heads/main\n');
    const log = new ClaudeLog().user(hostile).edit(join(HOME, 'shop/a.ts'));
    put(join(HOME, '.claude/projects/a/one.jsonl'), textOf(log, 'one', { cwd: join(HOME, 'shop') }));
    return (...args) => memscribe(['search', ...args], { env: { HOME }, cwd: join(HOME, 'shop') });
  }

  test('syncs, searches all projects, and lets no escape code through', () => {
    const run = newHome();
    const ids = (...args) => JSON.parse(run('walrus', '--json', ...args).stdout).hits.map((hit) => hit.session_id);
    expect(ids().sort()).toEqual(['one', 'two']);
    expect(ids('--project', '.', '--kind', 'Prompt,reply')).toEqual(['one']);
    expect(ids('--file', './a.ts')).toEqual(['one']);
    const { stdout, stderr } = run('walrus', 'zebra');
    expect(stdout).toContain('  prompt   A walrus elsewhere.\n');
    expect(stderr).toContain('any of them');
    expect((stdout + run('walrus', '--json').stdout).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(run('zebra')).toMatchObject({ status: 0, stdout: '', stderr: 'memscribe: nothing was found\n' });
    for (const args of [[], ['x', '--kind', 'poem'], ['x', '--limit', '0']]) expect(run(...args).status).toBe(2);
  });

  test('a terminal gets the matches marked, in lines that fit', () => {
    const hit = {
      kind: 'reply',
      snippet: 'It holds one connection pool for each worker',
      highlights: [[13, 28]],
      retracted: 'rewound',
    };
    const session = { source: 'codex', session_id: 's', title: 'Pools', project: '/a/shop', ended_at: null };
    const paint = (style, text) => (style === 'yellow' ? `«${text}»` : text);
    const text = renderHits({ sessions: [session], hits: [{ ...session, ...hit }] }, { columns: 47, paint });
    expect(text.split('\n')).toEqual([
      'Pools',
      'codex  shop  s',
      '  reply    [rewound] It holds one «connection »',
      '           «pool» for each worker',
      '',
    ]);
  });
});
