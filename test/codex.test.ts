import { discoverLogs } from '@memscribe/capture';
import { describe, expect, test } from 'vitest';
import { CodexLog, capture } from './support/logs.ts';
import { scratch } from './support/scratch.ts';

const PATCH = '*** Begin Patch\n*** Update File: a.ts\n@@\n-old\n+new\n*** End Patch';
const SUCCESS = 'Success. Updated the following files:\nM a.ts\n';
const edits = (log) =>
  log
    .capture()
    .of('file_edit')
    .map((edit) => `${edit.status} ${edit.path}`);

describe('prompts', () => {
  test("the editor's context is no part of one", () => {
    const log = new CodexLog().prompt(
      '# Context from my IDE setup:\n\n## Open tabs:\n- a\n\n## My request for Codex:\nFix it\n',
    );
    expect(log.capture().prompts).toEqual(['Fix it']);
  });

  test('nor is a list of mentioned files', () => {
    expect(
      new CodexLog().prompt('\n# Files mentioned by the user:\n\n## a.png\n\n## My request:\nyes').capture().prompts,
    ).toEqual(['yes']);
  });

  test("a plan handed back, a review's prompt and background work are no person's", () => {
    const log = new CodexLog().prompt('PLEASE IMPLEMENT THIS PLAN:\n1.').event('entered_review_mode').prompt('Review.');
    expect(log.event('exited_review_mode').prompt('Mine.').capture().prompts).toEqual(['Mine.']);
    expect(new CodexLog({ source: { internal: 'memory_consolidation' } }).prompt('Sum up.').capture().prompts).toEqual(
      [],
    );
  });

  test('"Implement the plan." is a menu choice only after a plan', () => {
    const log = new CodexLog().prompt('Implement the plan.').event('item_completed', { item: { type: 'Plan' } });
    const turns = log.prompt('Implement the plan.').capture().of('user_turn');
    expect(turns.map((turn) => turn.origin)).toEqual(['human', 'command']);
  });

  test("a person's shell command is a command", () => {
    const content = [
      { type: 'input_text', text: '<user_shell_command>\n<command>\nls\n</command>\n<result>a</result>' },
    ];
    expect(new CodexLog().item('message', { role: 'user', content }).capture().of('user_turn')).toMatchObject([
      { command: 'shell', text: '!ls' },
    ]);
  });
});

describe('patches', () => {
  test.each([
    ['shell', { command: ['apply_patch', PATCH] }, '/repo/a.ts'],
    ['shell', { command: ['bash', '-lc', `apply_patch <<'EOF'\n${PATCH}\nEOF`], workdir: '/other' }, '/other/a.ts'],
    ['shell_command', { command: `cd "my app" && apply_patch <<EOF\n${PATCH}\nEOF` }, '/repo/my app/a.ts'],
    ['exec_command', { cmd: `apply_patch <<"P"\n${PATCH}\nP`, workdir: 'sub' }, '/repo/sub/a.ts'],
    ['shell', { command: ['apply_patch', `\n${PATCH}`] }, '/repo/a.ts'],
    ['exec_command', { cmd: `cd one\ncd two; cat <<'EOF' | apply_patch\n${PATCH}\nEOF` }, '/repo/one/two/a.ts'],
    ['exec_command', { cmd: `apply_patch <<< '${PATCH}'` }, '/repo/a.ts'],
    ['apply_patch', { input: PATCH }, '/repo/a.ts'],
  ])('through %s %j', (name, args, path) => {
    expect(edits(new CodexLog().call(name, args, SUCCESS))).toEqual([`applied ${path}`]);
  });

  test('of two in a command that fails, the one whose file is listed applied', () => {
    const cmd = [PATCH, PATCH.replace('a.ts', 'b.ts')].map((patch) => `apply_patch <<EOF\n${patch}\nEOF`).join('\n');
    const log = new CodexLog().call('exec_command', { cmd }, `Exit code: 1\nOutput:\n${SUCCESS}Failed to find lines`);
    expect(edits(log)).toEqual(['applied /repo/a.ts', 'failed /repo/b.ts']);
  });

  test('a patch that is only printed is no edit', () => {
    expect(
      edits(new CodexLog().call('shell', { command: ['bash', '-lc', `cat <<EOF\n${PATCH}\nEOF`] }, PATCH)),
    ).toEqual([]);
  });

  test.each([
    ['apply_patch verification failed: no such line', 'failed'],
    ['patch rejected by user', 'failed'],
    ['aborted by user after 1.1s', 'failed'],
    ['words not seen before', 'unconfirmed'],
    [undefined, 'unconfirmed'],
  ])('with the output %j it is %s', (output, status) => {
    expect(edits(new CodexLog().call('apply_patch', PATCH, output))).toEqual([`${status} /repo/a.ts`]);
  });

  test('it counts once, whether its event comes before or after its output', () => {
    const changes = { '/repo/a.ts': { type: 'update', unified_diff: '@@ -1 +1 @@\n-old\n+new\n' } };
    const end = ['patch_apply_end', { call_id: 'call1', success: true, changes }];
    const before = new CodexLog()
      .call('apply_patch', PATCH)
      .event(...end)
      .item('function_call_output', { call_id: 'call1', output: SUCCESS });
    const after = new CodexLog().call('apply_patch', PATCH, SUCCESS).event(...end);
    expect([edits(before), edits(after)]).toEqual([['applied /repo/a.ts'], ['applied /repo/a.ts']]);
  });

  test('of two in a script, the one without an event is the one that failed', () => {
    const script = `await tools.apply_patch(${JSON.stringify(PATCH)}); await tools.apply_patch(\`${PATCH.replace('a.ts', 'b.ts')}\`)`;
    const item = {
      type: 'FileChange',
      id: 'exec-1',
      status: 'completed',
      changes: { '/repo/a.ts': { type: 'add', content: '' } },
    };
    const log = new CodexLog().call('exec', script).event('item_completed', { item });
    log.item('custom_tool_call_output', {
      call_id: 'call1',
      output: 'Script failed\nOutput:\napply_patch verification failed',
    });
    expect(edits(log)).toEqual(['applied /repo/a.ts', 'failed /repo/b.ts']);
  });
});

test.each([
  ['{"output":"no","metadata":{"exit_code":2}}', false],
  ['Exit code: 0\nWall time: 0 seconds\nOutput:\nExit code: 1\n', true],
  ['Chunk ID: 1\nProcess exited with code 128\nOutput:\n', false],
  ['Chunk ID: 1\nProcess running with session ID 7\nOutput:\n', null],
  ['Plan updated', true],
])('the output %j has ok %s', (output, ok) => {
  expect(new CodexLog().call('exec_command', {}, output).capture().of('tool_result')).toMatchObject([{ ok }]);
});

test("a script's MCP call is a call with its result", () => {
  const item = {
    type: 'McpToolCall',
    id: 'exec-1',
    server: 's',
    tool: 't',
    status: 'failed',
    error: { message: 'No.' },
  };
  const { items } = new CodexLog().event('item_completed', { item }).capture();
  expect(items.slice(2)).toMatchObject([{ name: 'mcp__s__t' }, { ok: false, output: 'No.' }]);
});

test('a slow commit is found in the output of a later write_stdin', () => {
  const log = new CodexLog().call(
    'exec_command',
    { cmd: 'git commit' },
    'Chunk ID: 1\nProcess running with session ID 7\nOutput:\n',
  );
  log.call('write_stdin', { session_id: 7 }, 'Chunk ID: 2\nProcess exited with code 0\nOutput:\n[main 0123abc] Done\n');
  expect(log.capture().of('commit')).toMatchObject([{ sha: '0123abc' }]);
});

describe('threads', () => {
  test('a rollback of two turns goes back to the first of them', () => {
    const { of } = new CodexLog()
      .prompt('a')
      .prompt('b')
      .prompt('c')
      .event('thread_rolled_back', { num_turns: 2 })
      .capture();
    expect(of('rewind')[0].to_event_id).toBe(of('user_turn')[1].event_id);
  });

  test('without turn ids, copied history ends at the first pause', () => {
    const log = new CodexLog({ forked_from_id: 'parent' }).add('session_meta', { id: 'parent' }).prompt('Copied.');
    log.add('event_msg', { type: 'user_message', message: 'Own.' }, { timestamp: '2026-01-01T00:00:09Z' });
    expect(log.capture().prompts).toEqual(['Own.']);
  });

  test('rollouts joined end to end stay two sessions', () => {
    const { of } = capture('codex', new CodexLog().prompt('a').text + new CodexLog({ id: 'other' }).prompt('b').text);
    expect(of('user_turn').map((turn) => turn.session_id)).toEqual(['thread', 'other']);
  });

  test.each([
    ['a fork', { forked_from_id: 'parent', forked_from_ordinal_exclusive: 9 }, 'parent', 0],
    ['a rewind', {}, 'thread', 1],
    ['a second rewind of a fork', { forked_from_id: 'parent', forked_from_ordinal_exclusive: 4 }, 'thread', 1],
  ])('a history base in %s', (_case, header, session_id, rewinds) => {
    const { of } = new CodexLog({ ...header, history_base: { thread_id: 'base', end_ordinal_exclusive: 9 } }).capture();
    expect(of('session_start')[0].continues).toEqual({ session_id, event_id: null, log_id: 'base', ordinal: 9 });
    expect(of('rewind')).toHaveLength(rewinds);
  });

  test('account ids never leave, even from a torn header with redaction off', () => {
    const { text } = new CodexLog({ creator_account_id: 'account-77', creator_user_id: 'user-77' });
    for (const log of [text, text.slice(0, -4), text.slice(0, -5)]) {
      const output = JSON.stringify(capture('codex', log, { redact: false }).items);
      expect(output).toContain('cli_version');
      expect(output).not.toContain('-77');
    }
  });
});

test('discovery includes archived and compressed rollouts, each once', async () => {
  const logs = ['archived_sessions/rollout-a.jsonl.zst', 'sessions/2026/01/02/rollout-b.jsonl'].map(
    (name) => `x/${name}`,
  );
  const home = scratch(Object.fromEntries([...logs, `${logs[1]}.zst`, 'x/history.jsonl'].map((name) => [name, ''])));
  const found = await discoverLogs({ home, env: { CODEX_HOME: `${home}/x` } });
  expect(found).toEqual(logs.map((name) => ({ source: 'codex', path: `${home}/${name}` })));
});
