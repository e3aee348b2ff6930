// Most of a rollout is the model's own talk, and commands that edit nothing.
import { asObject, asString } from '@memscribe/adapter-kit';
import type { JsonObject, OpenCall } from '@memscribe/core';

const SHELL_TOOLS: ReadonlySet<unknown> = new Set(['shell', 'shell_command', 'exec_command', 'write_stdin']);
/** How a patch begins, or an escape that could spell that. */
const MAY_HOLD_PATCH = /\*\*\*|\\u00/;

export function isQuiet(record: JsonObject, calls: ReadonlyMap<string, OpenCall>): boolean {
  if (record.type !== 'response_item' && record.type !== 'event_msg') return record.type === 'turn_context';
  const item = asObject(record.payload);
  if (record.type === 'event_msg')
    return item.type === 'token_count' || item.type === 'agent_message' || item.type === 'agent_reasoning';
  switch (item.type) {
    case 'reasoning':
      return true;
    case 'message':
      return item.role === 'assistant' || item.role === 'developer';
    case 'function_call':
      if (!SHELL_TOOLS.has(item.name) || typeof item.arguments !== 'string') return false;
      return !MAY_HOLD_PATCH.test(item.arguments) && !calls.has(asString(item.call_id) ?? '');
    case 'function_call_output':
      return !calls.has(asString(item.call_id) ?? '');
    default:
      return false;
  }
}
