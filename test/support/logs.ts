// Builders of small logs, in the shapes that the fixtures show.
import { findAdapter } from '@memscribe/capture';
import { itemsOf } from '@memscribe/core';
import { captureBytes } from '@memscribe/testkit';

export const toLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** Captures a log, and gives its items with ways to pick from them. */
export function capture(tool, text, options = {}) {
  const items = captureBytes(findAdapter(tool), Buffer.from(text), options);
  const of = (type) => itemsOf(items, type);
  const prompts = of('user_turn').flatMap((turn) => (turn.origin === 'human' ? turn.text : []));
  const tokens = (name) => of('usage').reduce((sum, usage) => sum + usage[`${name}_tokens`], 0);
  return { items, of, prompts, tokens };
}

const timeAt = (second) => new Date(Date.UTC(2026, 0, 1, 0, 0, second)).toISOString();

abstract class Log {
  records = [];
  abstract tool: string;

  get text() {
    return toLines(this.records);
  }

  capture(options = {}) {
    return capture(this.tool, this.text, options);
  }
}

export class ClaudeLog extends Log {
  tool = 'claude_code';

  /** Record n has the uuid `un`, and hangs from the record before it. */
  add(fields) {
    const count = this.records.length;
    const place = { uuid: `u${count}`, parentUuid: this.records.at(-1)?.uuid ?? null, timestamp: timeAt(count) };
    this.records.push({ ...place, isSidechain: false, sessionId: 's1', cwd: '/repo', version: '2.1.100', ...fields });
    return this;
  }

  user(content, fields = {}) {
    return this.add({ type: 'user', message: { role: 'user', content }, ...fields });
  }

  assistant(content, message = {}, fields = {}) {
    const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    return this.add({
      type: 'assistant',
      message: { role: 'assistant', model: 'm', content: blocks, ...message },
      ...fields,
    });
  }

  call(name, input) {
    return this.assistant([{ type: 'tool_use', id: `call${this.records.length}`, name, input }]);
  }

  /** The result of the call just before it. */
  result(content, toolUseResult = undefined, block = {}) {
    const id = `call${this.records.length - 1}`;
    return this.user([{ type: 'tool_result', tool_use_id: id, content, ...block }], { toolUseResult });
  }

  edit(path = '/repo/a.ts', before = 'old', after = 'new') {
    return this.call('Edit', { file_path: path, old_string: before, new_string: after }).result('Updated.');
  }
}

export class CodexLog extends Log {
  tool = 'codex';

  constructor(header = {}) {
    super();
    this.add('session_meta', { id: 'thread', cwd: '/repo', cli_version: '0.120.0', ...header });
  }

  add(type, payload, fields = {}) {
    this.records.push({ timestamp: timeAt(this.records.length), type, payload, ...fields });
    return this;
  }

  event(type, payload = {}) {
    return this.add('event_msg', { type, ...payload });
  }

  item(type, payload = {}) {
    return this.add('response_item', { type, ...payload });
  }

  prompt(message) {
    return this.item('message', { role: 'user', content: [{ type: 'input_text', text: message }] }).event(
      'user_message',
      { message },
    );
  }

  /** A call and, where `output` is given, its output. */
  call(name, args, output = undefined) {
    const call_id = `call${this.records.length}`;
    if (typeof args === 'string') this.item('custom_tool_call', { name, call_id, input: args });
    else this.item('function_call', { name, call_id, arguments: JSON.stringify(args) });
    return output === undefined ? this : this.item('function_call_output', { call_id, output });
  }
}
