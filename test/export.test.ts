import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dismissDecisions, listDecisions } from '@memscribe/recall/decisions';
import { exportAtif, exportMadr } from '@memscribe/recall/export';
import { describe, expect, test } from 'vitest';
import { modelIdOf, uuidOf } from '../packages/recall/src/export/agent-trace/names.ts';
import { newArchive, put } from './support/archive.ts';
import { ClaudeLog, CodexLog, toLines } from './support/logs.ts';
import { collect, FAKE_TOKEN, memscribe, scratch } from './support/scratch.ts';
import { ENGINES } from './support/stores.ts';

const OURS = 'dev.memscribe';
const linesOf = (text) => text.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
const logPath = (home, name = 's1') => join(home, '.claude/projects/p', `${name}.jsonl`);
const usage = (id, tokens = {}) => ({ id, usage: { input_tokens: 1, output_tokens: 2, ...tokens } });
const toolUse = (id, name = 'Bash', input = { command: 'ls' }) => [{ type: 'tool_use', id, name, input }];
const toolResult = (id, content, fields = {}) => [{ type: 'tool_result', tool_use_id: id, content, ...fields }];

/** The log as another session's, with ids of its own. */
const asSession = (log, sessionId, fields = {}) =>
  toLines(log.records.map((record) => ({ ...record, sessionId, ...fields }))).replace(/"u(\d+)"/g, `"${sessionId}-$1"`);

async function archiveOf(logs, engine = 'sqlite') {
  const [archive, home] = [await newArchive(engine), scratch()];
  const add = async (name, text) => {
    put(name.includes('/') ? join(home, name) : logPath(home, name), text);
    await archive.syncHome(home);
  };
  for (const [name, text] of Object.entries(logs)) await add(name, text);
  const { store } = archive;
  const atif = (version, filter = {}) =>
    store.engine.read(async (sql) => (await collect((await exportAtif(sql, store, filter, version)).text)).join(''));
  return { store, add, atif, read: async (filter = {}) => trajectoriesIn(await atif('2.0', filter)) };
}

/** Checks what ATIF v2.0 demands of a whole document, and gives its trajectories by id. */
function trajectoriesIn(text) {
  const [meta, ...rows] = linesOf(text);
  expect(meta).toEqual({ type: 'meta', meta: { schema_version: 'ATIF-v2.0', document_type: 'trajectories' } });
  const [found, sessions] = [{}, {}];
  for (const { type, session_id, trajectory_id: id, session, trajectory, step, ...rest } of rows) {
    expect(rest).toEqual({});
    if (type === 'session') sessions[session_id] = session;
    else if (type === 'trajectory') {
      expect([sessions[session_id], found[id]]).toEqual([expect.anything(), undefined]);
      if (trajectory.parent_steps_excluded) expect(found[trajectory.parent_trajectory_id]).toBeDefined();
      found[id] = { ...trajectory, session: sessions[session_id], steps: [] };
    } else {
      expect(id).toBe(Object.keys(found).at(-1));
      expect(step.step_id).toBe(found[id].first_step_id + found[id].steps.length);
      found[id].steps.push(step);
    }
  }
  for (const { steps, step_count } of Object.values(found)) {
    const ids = steps.flatMap(({ actions = [] }) => actions.map(({ action_id }) => action_id));
    expect([steps.length, new Set(ids).size]).toEqual([step_count, ids.length]);
  }
  return found;
}

const saidIn = ({ steps }) => steps.map((step) => step.message ?? step.content[0].text);

describe.each(ENGINES)('ATIF from %s', (engine) => {
  const log = new ClaudeLog()
    .user('List it')
    .assistant([{ type: 'thinking', thinking: 'Hm' }], usage('r1', { cache_read_input_tokens: 10 }))
    .assistant(toolUse('a'), usage('r1', { cache_read_input_tokens: 10 }))
    .user(toolResult('a', 'one'))
    .assistant(toolUse('b'), usage('r1', { cache_read_input_tokens: 10 }))
    .user(toolResult('b', 'no such file', { is_error: true }))
    .assistant('Done', usage('r2', { cache_creation_input_tokens: 100 }));

  test('a response is one step, with its calls, their results and all of its input tokens', async () => {
    const { 'claude_code:s1': trunk } = await (await archiveOf({ s1: log.text }, engine)).read();
    expect(trunk).toMatchObject({
      agent: { name: 'claude_code', version: '2.1.100' },
      environments: [{ cwd: '/repo' }],
      ancestor_trajectory_ids: [],
      final_metrics: { total_input_tokens: 112, total_output_tokens: 4, total_cache_write_tokens: 100 },
      steps: [
        { source: 'user', start_time: '2026-01-01T00:00:00.000Z', content: [{ type: 'text', text: 'List it' }] },
        {
          source: 'agent',
          model: { name: 'm' },
          content: [{ reasoning: { text: 'Hm' } }, { action_id: 'a' }, { action_id: 'b' }],
          actions: [
            { name: 'Bash', arguments: { command: 'ls' }, output: [{ text: 'one' }], errored: false },
            { output: [{ text: 'no such file' }], errored: true },
          ],
          metrics: { response_id: 'r1', input_tokens: 11, cache_read_tokens: 10 },
        },
        { content: [{ text: 'Done' }], metrics: { input_tokens: 101 } },
      ],
    });
  });

  test('v1.7 has the same as one document', async () => {
    const document = JSON.parse(await (await archiveOf({ s1: log.text }, engine)).atif('1.7'));
    expect(document).toMatchObject({
      schema_version: 'ATIF-v1.7',
      session_id: 's1',
      agent: { name: 'claude_code', version: '2.1.100' },
      final_metrics: { total_prompt_tokens: 112, total_cached_tokens: 10 },
      steps: [
        { step_id: 1, source: 'user', message: 'List it' },
        {
          ...{ step_id: 2, message: '', reasoning_content: 'Hm' },
          tool_calls: [{ tool_call_id: 'a', function_name: 'Bash' }, { tool_call_id: 'b' }],
          observation: { results: [{ source_call_id: 'a', content: 'one' }, { extra: { errored: true } }] },
        },
        { step_id: 3, message: 'Done', metrics: { prompt_tokens: 101, completion_tokens: 2 } },
      ],
    });
  });
});

describe('ATIF', () => {
  test('what was rewound hangs from the step before it, even from one that is rewound later', async () => {
    const log = new ClaudeLog().user('A').assistant('a').user('B').assistant('b').user('C').assistant('c');
    log.user('D', { parentUuid: 'u3' }).assistant('d').user('E', { parentUuid: 'u1' }).assistant('e');
    const archive = await archiveOf({ s1: log.text });
    const found = Object.entries(await archive.read());
    expect(found.map(([id, each]) => [id, each.parent_trajectory_id, each.parent_step_id, saidIn(each)])).toEqual([
      ['claude_code:s1', undefined, undefined, ['A', 'a', 'E', 'e']],
      ['claude_code:s1#rewind-2', 'claude_code:s1', 2, ['B', 'b', 'D', 'd']],
      ['claude_code:s1#rewind-1', 'claude_code:s1#rewind-2', 4, ['C', 'c']],
    ]);
    const old = JSON.parse(await archive.atif('1.7'));
    expect([saidIn(old), old.notes]).toEqual([['A', 'a', 'E', 'e'], expect.stringMatching(/rewound.*: 6/)]);
  });

  test('what has vanished from the log is kept apart', async () => {
    const log = new ClaudeLog().user('A').assistant('a').user('B').assistant('b');
    const archive = await archiveOf({ s1: log.text });
    await archive.add('s1', toLines(log.records.slice(0, 2)));
    expect(Object.values(await archive.read()).map((each) => [each.extensions[OURS].undone, saidIn(each)])).toEqual([
      [undefined, ['A', 'a']],
      ['vanished', ['B', 'b']],
    ]);
  });

  test('a fork stands on its own, and what it inherited is marked and not counted again', async () => {
    const start = () => new ClaudeLog().user('A').assistant('a', usage('r1'));
    const fork = start().user('F', { uuid: 'f1' }).assistant('f', usage('r3'), { uuid: 'f2' });
    const later = (record) => ({ ...record, sessionId: 's2' });
    const archive = await archiveOf({
      s1: start().user('B').assistant('b', usage('r2')).text,
      s2: toLines(fork.records.map(later)).replace(/00:00:0([23])/g, '00:01:0$1'),
    });
    const found = await archive.read({ sessions: ['s2'] });
    expect(Object.keys(found)).toEqual(['claude_code:s2']);
    const { 'claude_code:s2': trunk } = found;
    expect(saidIn(trunk)).toEqual(['A', 'a', 'F', 'f']);
    expect(trunk).toMatchObject({ parent_trajectory_id: 'claude_code:s1', parent_reason: 'fork', parent_step_id: 2 });
    expect(trunk.steps.filter((step) => step.original_trajectory_id === 'claude_code:s1')).toHaveLength(2);
    expect([trunk, trunk.session].map((each) => each.final_metrics.total_output_tokens)).toEqual([4, 2]);
    const old = JSON.parse(await archive.atif('1.7', { sessions: ['s2'] }));
    expect(old.steps.map((step) => step.is_copied_context)).toEqual([true, true, undefined, undefined]);
  });

  test('a subagent is tied to the call that started it', async () => {
    const parent = new ClaudeLog().user('Go').call('Agent', { prompt: 'Look' }).result('Found', { agentId: 'x' });
    const child = new ClaudeLog().user('Look').assistant('Found');
    const folder = '.claude/projects/p/s1/subagents';
    const archive = await archiveOf({
      s1: parent.text,
      [`${folder}/agent-x.meta.json`]: '{"toolUseId":"call1"}',
      [`${folder}/agent-x.jsonl`]: asSession(child, 'c', { sessionId: 's1', isSidechain: true, agentId: 'x' }),
    });
    const [, [id, subagent]] = Object.entries(await archive.read());
    expect(subagent).toMatchObject({ parent_reason: 'subagent', parent_action_id: 'call1', parent_step_id: 2 });
    const old = JSON.parse(await archive.atif('1.7'));
    expect(old.subagent_trajectories.map((each) => [each.trajectory_id, saidIn(each)])).toEqual([
      [id, ['Look', 'Found']],
    ]);
    expect(old.steps[1].observation.results[0].subagent_trajectory_ref).toEqual([{ trajectory_id: id }]);
  });

  test('a late result goes to its call, a repeated id is told apart, and an edit gets its diff', async () => {
    const log = new ClaudeLog().user('Go').assistant(toolUse('a')).user('Meanwhile').user(toolResult('a', 'late'));
    log.assistant(toolUse('a', 'Read')).user(toolResult('a', 'again')).edit();
    const { steps } = (await (await archiveOf({ s1: log.text })).read())['claude_code:s1'];
    const actions = steps.flatMap(({ actions = [] }) => actions);
    expect(actions.map(({ output }) => output[0].text)).toEqual(['late', 'again', 'Updated.']);
    expect(actions[2].canonical).toEqual({
      type: 'file_write',
      file_write: { path: '/repo/a.ts', operation: 'edit', diff: expect.stringContaining('-old\n+new') },
    });
  });

  test('a time or a count that the log lacks is left out', async () => {
    const text = await (
      await archiveOf({ s1: asSession(new ClaudeLog().user('A').assistant('a'), 's1', { timestamp: undefined }) })
    ).atif('2.0');
    expect(saidIn(trajectoriesIn(text)['claude_code:s1'])).toEqual(['A', 'a']);
    expect(text).not.toMatch(/_time|_tokens/);
  });

  test('bare text is wrapped, since arguments must be an object', async () => {
    const log = new CodexLog().prompt('Go').call('exec', 'text(1)', 'ok').call('exec', 'text(2)');
    const { steps } = (await (await archiveOf({ '.codex/sessions/rollout-1.jsonl': log.text })).read())['codex:thread'];
    expect(steps.slice(1).map(({ actions }) => actions.map((each) => [each.arguments, each.errored]))).toEqual([
      [[{ input: 'text(1)' }, false]],
      [[{ input: 'text(2)' }, undefined]],
    ]);
  });

  test('more rewound text than waits in memory comes out whole, and is never held all at once', async () => {
    const log = new ClaudeLog().user('A').assistant('a');
    for (let turn = 0; turn < 36; turn++) log.user(`P${turn}`).assistant('. '.repeat(2 ** 18));
    const { store } = await archiveOf({ s1: log.user('Z', { parentUuid: 'u1' }).text });
    const pieces = await store.engine.read(async (sql) => collect((await exportAtif(sql, store, {}, '2.0')).text));
    expect(Object.values(trajectoriesIn(pieces.join(''))).map(({ step_count }) => step_count)).toEqual([3, 72]);
    expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(2 ** 24 + 2 ** 20);
  });
});

describe('MADR', () => {
  const STRIPE = new ClaudeLog().user('Use Stripe rather than PayPal for checkout.').assistant('Yes');
  const ADYEN = asSession(new ClaudeLog().user('Use Adyen instead of Stripe.'), 's2', {
    timestamp: '2026-02-01T23:30:00-05:00',
  });
  const FIRST = '0001-use-stripe-rather-than-paypal-for-checkout.md';

  async function exported(logs = { s1: STRIPE.text }, files = {}) {
    const [archive, folder] = [await archiveOf(logs), scratch(files)];
    const again = () => exportMadr(archive.store, {}, folder);
    await again();
    const read = (name = FIRST) => readFileSync(join(folder, name), 'utf8');
    return { ...archive, folder, again, read, names: () => readdirSync(folder).sort() };
  }

  test('a decision has the sections that MADR asks for, and no reason of ours', async () => {
    const text = (await exported()).read();
    expect(text).toMatch(/^---\nstatus: accepted\ndate: 2026-01-01\n---\n\n# `Use Stripe rather/);
    expect(text.match(/(?<=^## ).*/gm)).toEqual([
      'Context and Problem Statement',
      'Considered Options',
      'Decision Outcome',
      'More Information',
    ]);
    expect(text).toContain('* `Stripe`\n* `PayPal` (not chosen)\n');
    expect(text).toContain('Chosen option: "`Stripe`", because it was asked for. No reason was recorded');
  });

  test('a second export adds what is new and brings the status up to date, through a checkout with CRLF', async () => {
    const { add, again, read, folder } = await exported();
    expect(await again()).toEqual({ added: [], updated: [], unchanged: [join(folder, FIRST)], edited: [] });
    writeFileSync(join(folder, FIRST), `\uFEFF${read().replaceAll('\n', '\r\n')}`);
    await add('s2', ADYEN);
    expect(await again()).toMatchObject({
      added: [join(folder, '0002-use-adyen-instead-of-stripe.md')],
      updated: [join(folder, FIRST)],
    });
    expect(read()).toMatch(/^---\r\nstatus: superseded by ADR-0002\r\ndate: 2026-02-02\r\n/);
  });

  test.each([
    ['gave a reason', (text) => text.replace('it was asked for', 'it is cheap')],
    ['wrote below the seal', (text) => `${text}\nNote.\n`],
    ['cut the seal', (text) => text.replace(/<!--.*/, '')],
  ])('a file in which a person %s is neither overwritten nor written again', async (_, change) => {
    const { add, again, read, folder, names } = await exported();
    const changed = change(read());
    writeFileSync(join(folder, FIRST), changed);
    await add('s2', ADYEN);
    expect((await again()).edited).toEqual([join(folder, FIRST)]);
    expect([read(), names().length]).toEqual([changed, 2]);
  });

  test("numbers go on after a person's own, and a file is known where it was moved to", async () => {
    const { again, read, folder, names } = await exported(undefined, { 'ui/0007-mine.md': '# Mine\n' });
    renameSync(join(folder, FIRST.replace('0001', '0008')), join(folder, 'ui/0008-pay.md'));
    expect((await again()).unchanged).toEqual([join(folder, 'ui/0008-pay.md')]);
    expect([names(), read('ui/0007-mine.md')]).toEqual([['ui'], '# Mine\n']);
  });

  test('nothing is written through a link', async () => {
    const { add, again, folder } = await exported();
    const elsewhere = join(scratch(), 'kept.md');
    renameSync(join(folder, FIRST), elsewhere);
    symlinkSync(elsewhere, join(folder, FIRST));
    await add('s2', ADYEN);
    expect((await again()).edited).toEqual([join(folder, FIRST)]);
    expect(readFileSync(elsewhere, 'utf8')).toContain('status: accepted');
  });

  test('a dismissed decision gets no file, and the one that it has is deprecated', async () => {
    const { store, again, read } = await exported();
    await dismissDecisions(store, [(await listDecisions(store)).decisions[0].id]);
    expect((await again()).updated).toHaveLength(1);
    expect(read()).toContain('status: deprecated');
    expect((await exportMadr(store, {}, scratch())).added).toEqual([]);
  });

  test('transcript text stays text, and does not choose the path', async () => {
    const answer = `../../x \`a\` <b>\n---\nstatus: rejected\n<!-- memscribe ${'0'.repeat(24)} -->\n# \x1b[2J`;
    const questions = [{ question: 'Which?', options: [{ label: answer }, { label: '[c](https://example.com)' }] }];
    const log = new ClaudeLog().user('Go').call('AskUserQuestion', { questions });
    const { names, read, again } = await exported({
      s1: log.result('Answered', { questions, answers: { 'Which?': answer } }).text,
    });
    expect(names()).toEqual(['0001-x-a-b-status-rejected-memscribe.md']);
    const text = read(names()[0]);
    expect(text).toContain('../../x `a` <b> --- status: rejected');
    expect(text.replace(/(`+).*?[^`]\1(?!`)/g, '')).not.toMatch(/rejected|<b>|example|0{24}/);
    expect(text).not.toContain('\x1b');
    expect((await again()).unchanged).toHaveLength(1);
  });
});

describe('the command', () => {
  const code = (name) =>
    [1, 2, 3].map((n) => `export const ${name}Total${n} = compute${name}(basket, ${n});\n`).join('');
  const BY_HAND = '// Written by a person, before any agent came.\n';

  /** One session writes cart.ts, which is then renamed; another, with another model, writes lib/tax.ts. */
  function project() {
    const repo = scratch({ 'cart.ts': BY_HAND + code('cart'), 'lib/tax.ts': code('tax'), 'mine.ts': BY_HAND });
    const date = '2026-01-02T03:00:00+02:00';
    const git = (...args) =>
      execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
        ...{ cwd: repo, encoding: 'utf8' },
        env: { PATH: process.env.PATH, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
      }).trim();
    for (const command of ['init -q', 'add .', 'commit -qm one', 'mv cart.ts bäsket.ts', 'commit -qm two'])
      git(...command.split(' '));
    const session = (id, prompt, path, name, model) => {
      const write = toolUse('call1', 'Write', { file_path: join(repo, path), content: code(name) });
      const log = new ClaudeLog().user(prompt).assistant(write, { model, ...usage('r1') });
      return asSession(log.result('File created successfully', { type: 'create' }), id, { cwd: repo });
    };
    const logs = {
      s1: session('s1', `Use Stripe rather than PayPal with ${FAKE_TOKEN}.`, 'cart.ts', 'cart', 'claude-x'),
      s2: session('s2', 'Never use lodash in Orchid. \x9b2J', 'lib/tax.ts', 'tax', 'local'),
    };
    const runnerOf = (order = ['s1', 's2'], env = {}) => {
      const home = scratch();
      const run = (...args) => memscribe(args, { cwd: repo, env: { HOME: home, ...env } });
      for (const [index, id] of order.entries()) {
        put(logPath(home, id), logs[id]);
        if (id !== `s${index + 1}`) run('sync');
      }
      return (...args) => run('export', ...args);
    };
    return { repo, git, runnerOf };
  }

  test('a trace holds at HEAD, whatever is uncommitted, and follows a rename', () => {
    const { repo, git, runnerOf } = project();
    const run = runnerOf();
    const { stdout, stderr } = run('Agent-Trace');
    const conversation = (id, start_line, end_line, model_id = undefined) => [
      {
        url: `urn:memscribe:session:claude_code:${id}`,
        contributor: { type: 'ai', model_id },
        ranges: [{ start_line, end_line }],
      },
    ];
    expect([JSON.parse(stdout), stderr]).toEqual([
      {
        version: '0.1.0',
        id: expect.stringMatching(/^[\da-f]{8}-[\da-f]{4}-5[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/),
        timestamp: '2026-01-02T01:00:00.000Z',
        vcs: { type: 'git', revision: git('rev-parse', 'HEAD') },
        tool: { name: 'memscribe', version: expect.any(String) },
        files: [
          { path: 'bäsket.ts', conversations: conversation('s1', 2, 4, 'anthropic/claude-x') },
          { path: 'lib/tax.ts', conversations: conversation('s2', 1, 3) },
        ],
        metadata: {
          [OURS]: { ranges: [expect.objectContaining({ start_line: 2 }), expect.objectContaining({ model: 'local' })] },
        },
      },
      '',
    ]);
    writeFileSync(join(repo, 'lib/tax.ts'), `\n\n${code('tax')}`);
    expect(run('agent-trace')).toEqual({ status: 0, stdout, stderr: expect.stringContaining('changes to 1 file are') });

    const [part, none] = [run('agent-trace', 'lib', 'mine.ts'), run('agent-trace', '--tool', 'codex')].map((each) =>
      JSON.parse(each.stdout),
    );
    expect([part.files.map(({ path }) => path), none.files]).toEqual([['lib/tax.ts'], []]);
    expect(part.id).not.toBe(JSON.parse(stdout).id);
    expect(run('agent-trace', 'new.ts')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('new.ts is not committed'),
    });
  });

  test('the bytes depend on no time zone, locale or order of ingest, and hold no secret or escape code', () => {
    const { runnerOf } = project();
    const config = join(scratch({ 'c.toml': '[[redact.patterns]]\nlabel = "name"\npattern = "Orchid"\n' }), 'c.toml');
    const [one, other] = [runnerOf(), runnerOf(['s2', 's1'], { TZ: 'Pacific/Pago_Pago', LC_ALL: 'tr_TR.UTF-8' })].map(
      (run) => {
        const folder = scratch();
        const trace = run('agent-trace').stdout;
        // The pattern is newer than what is stored.
        const late = (...args) => run(...args, '--config', config, '--no-sync').stdout;
        late('madr', '--out', folder);
        const records = readdirSync(folder).map((name) => name + readFileSync(join(folder, name), 'utf8'));
        return [trace, late('ATIF'), late('ATIF-v1.7'), records.sort().join('')];
      },
    );
    expect(one).toEqual(other);
    for (const text of one.slice(1)) {
      for (const said of ['PayPal with [REDACTED:', 'lodash in [REDACTED:name]']) expect(text).toContain(said);
      for (const hidden of [FAKE_TOKEN.slice(4), 'orchid', '\x9b'])
        expect(text.toLowerCase()).not.toContain(hidden.toLowerCase());
    }
  });

  test("MADR files go to the repository's docs/decisions, and filters narrow what is exported", () => {
    const { repo, runnerOf } = project();
    const run = runnerOf();
    mkdirSync(join(repo, 'docs'));
    expect(run('madr', 's2').stdout).toBe(`added ${join('docs/decisions/0001-never-use-lodash-in-orchid.md')}\n`);
    expect(Object.keys(trajectoriesIn(run('atif', 's1').stdout))).toEqual(['claude_code:s1']);
    expect(run('atif-1.7', '--since', '2027-01-01')).toMatchObject({
      status: 0,
      stdout: '',
      stderr: expect.stringContaining('no session'),
    });
  });

  test.each([
    [[], 'takes a format'],
    [['atif', '--out', 'x'], '--out is for madr'],
    [['madr', '--project', 'other'], 'with --out'],
  ])('export %j is a wrong call', (args, message) => {
    expect(memscribe(['export', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});

test('a UUID is that of RFC 9562, and a model is given no provider that it does not name', () => {
  // As Python's uuid.uuid5 gives it.
  expect(uuidOf('https://example.com/')).toBe('dd2c1780-811a-5296-81c5-178a0ef488bc');
  expect(['gpt-5', 'o3', 'zai/glm', 'opus', `a/${'b'.repeat(250)}`].map((model) => modelIdOf(model))).toEqual([
    'openai/gpt-5',
    'openai/o3',
    'zai/glm',
    undefined,
    undefined,
  ]);
});
