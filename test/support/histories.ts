// One history in several tools' formats, as the fixtures show them. Turn n asks for `Choice${n}`, and edits one file.
import { ClaudeLog, CodexLog } from './logs.ts';

export const promptOf = (turn) => `Let's use Choice${turn} instead of MySQL ✓.`;
const timeOf = (turn, step) => new Date(Date.UTC(2026, 0, 1, 1, turn, step)).toISOString();
const timed = (records, turn) => records.map((record, step) => ({ ...record, timestamp: timeOf(turn, step) }));

export function claudeTurn(turn, { after = null, sessionId = 's1', reply = 'Done.' } = {}) {
  const call = `call-${turn}`;
  const input = { file_path: `/repo/${turn}.ts`, old_string: 'old', new_string: 'new' };
  const { records } = new ClaudeLog()
    .user(promptOf(turn))
    .assistant([{ type: 'tool_use', id: call, name: 'Edit', input }], { id: `m${turn}`, usage: { output_tokens: 1 } })
    .user([{ type: 'tool_result', tool_use_id: call, content: 'Updated.' }])
    .assistant(reply);
  return timed(records, turn).map((record, step) => ({
    ...record,
    sessionId,
    uuid: `t${turn}.${step}`,
    parentUuid: step > 0 ? `t${turn}.${step - 1}` : after === null ? null : `t${after}.3`,
  }));
}

/** Each turn hangs from the one before it. */
export const claudeTurns = (turns, options = {}) =>
  turns.flatMap((turn, index) => claudeTurn(turn, { after: turns[index - 1] ?? null, ...options }));

export function codexTurn(turn) {
  const call_id = `call-${turn}`;
  const input = `*** Begin Patch\n*** Add File: /repo/${turn}.ts\n+new\n*** End Patch\n`;
  const output = JSON.stringify({ output: 'Success. Updated the following files:\n', metadata: { exit_code: 0 } });
  const { records } = new CodexLog()
    .prompt(promptOf(turn))
    .item('custom_tool_call', { name: 'apply_patch', call_id, input })
    .item('custom_tool_call_output', { call_id, output })
    .item('message', { role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] });
  return timed(records.slice(1), turn);
}

function copilotTurn(turn) {
  const toolCallId = `call-${turn}`;
  const args = { path: `/repo/${turn}.ts`, old_str: 'old', new_str: 'new' };
  const records = [
    ['user.message', { content: promptOf(turn) }],
    ['assistant.message', { content: '', toolRequests: [{ toolCallId, name: 'edit', arguments: args }] }],
    ['tool.execution_complete', { toolCallId, success: true, result: { content: 'Updated.' } }],
    ['assistant.message', { content: 'Done.' }],
  ];
  return timed(
    records.map(([type, data], step) => ({ type, data, id: `t${turn}.${step}` })),
    turn,
  );
}

const step = (type, body) => ({ status: 'done', type, [type]: body });
const windsurfTurn = (turn) => [
  step('user_input', { user_response: promptOf(turn) }),
  step('code_action', { path: `file:///repo/${turn}.ts`, original_content: 'old\n', new_content: 'new\n' }),
  step('planner_response', { response: 'Done.' }),
];

const COPILOT_START = { sessionId: 's1', version: 1, producer: 'copilot-agent', copilotVersion: '1.0.102' };

/** `header` is what names the session. `name` is kept when the file is moved. */
export const LINE_FORMATS = {
  claude_code: { name: 's1.jsonl', header: [], turn: (turn, after) => claudeTurn(turn, { after }) },
  codex: { name: 'rollout-1.jsonl', header: new CodexLog().records, turn: codexTurn },
  copilot: {
    name: 's1/events.jsonl',
    header: timed([{ type: 'session.start', data: { ...COPILOT_START, context: { cwd: '/repo' } }, id: 'start' }], -1),
    turn: copilotTurn,
  },
  windsurf: { name: 's1.jsonl', header: [], turn: windsurfTurn },
};

export const GEMINI_HEADER = { sessionId: 's1', projectHash: 'hash', startTime: timeOf(-1, 0), kind: 'main' };

export function geminiTurn(turn) {
  const args = { file_path: `/repo/${turn}.ts`, content: 'new\n' };
  const result = [{ functionResponse: { id: `call-${turn}`, name: 'write_file', response: { output: 'Wrote.' } } }];
  const toolCalls = [{ id: `call-${turn}`, name: 'write_file', args, result, status: 'success' }];
  const prompt = { id: `t${turn}.0`, type: 'user', content: [{ text: promptOf(turn) }] };
  return timed([prompt, { id: `t${turn}.1`, type: 'gemini', content: '', model: 'm', toolCalls }], turn);
}

export const geminiDocument = (turns) =>
  JSON.stringify({ ...GEMINI_HEADER, messages: turns.flatMap(geminiTurn) }, null, 2);

/** The SQL of a Hermes database, from each session's turns. */
export function hermesDatabase(sessions) {
  const quoted = (text) => (text === null ? 'NULL' : `'${text.replaceAll("'", "''")}'`);
  const messages = (session, turn) => {
    const [id, path] = [`call-${turn}`, `/repo/${turn}.ts`];
    const call = { id, function: { name: 'write_file', arguments: JSON.stringify({ path, content: 'new\n' }) } };
    return [
      ['user', promptOf(turn), null, null],
      ['assistant', '', null, JSON.stringify([call])],
      ['tool', JSON.stringify({ bytes_written: 4, resolved_path: path }), id, null],
    ].map((values, step) => {
      const number = 3 * turn + step;
      return `INSERT INTO messages VALUES (${number}, '${session}', ${values.map(quoted)}, ${1780304400 + number});`;
    });
  };
  const rows = Object.entries(sessions).flatMap(([session, turns]) => [
    `INSERT INTO sessions VALUES ('${session}', 'cli', 1780304400, '/repo');`,
    ...turns.flatMap((turn) => messages(session, turn)),
  ]);
  return `BEGIN; DROP TABLE IF EXISTS sessions; DROP TABLE IF EXISTS messages;
    CREATE TABLE sessions (id TEXT PRIMARY KEY, source TEXT, started_at REAL, cwd TEXT);
    CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id TEXT, role TEXT, content TEXT, tool_call_id TEXT,
      tool_calls TEXT, timestamp REAL);
    CREATE INDEX messages_by_session ON messages (session_id);
    ${rows.join('\n')} COMMIT`;
}

export const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
