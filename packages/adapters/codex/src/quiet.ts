// Most of a rollout is the model's own talk, and commands that edit nothing.
import { asObject, asString } from '@memscribe/adapter-kit';
import type { JsonObject, OpenCall } from '@memscribe/core';
import { SCRIPT_TOOL } from './calls.ts';

/** The tools that edit or ask. A shell does only with a patch in its command. */
const LOUD_TOOLS: ReadonlySet<unknown> = new Set([
  'apply_patch',
  SCRIPT_TOOL,
  'request_user_input',
  'request_user_input_async',
]);
const QUIET_EVENTS: ReadonlySet<unknown> = new Set([
  'token_count',
  'agent_message',
  'agent_reasoning',
  'exec_command_end',
]);
/** How a patch begins, or an escape that could spell that. */
const MAY_HOLD_PATCH = /\*\*\*|\\u00/;

export function isQuiet(record: JsonObject, calls: ReadonlyMap<string, OpenCall>): boolean {
  if (record.type !== 'response_item' && record.type !== 'event_msg') return record.type === 'turn_context';
  const item = asObject(record.payload);
  if (record.type === 'event_msg') return QUIET_EVENTS.has(item.type);
  switch (item.type) {
    case 'reasoning':
      return true;
    case 'message':
      return item.role === 'assistant' || item.role === 'developer';
    case 'function_call':
      if (LOUD_TOOLS.has(item.name) || typeof item.arguments !== 'string') return false;
      return !MAY_HOLD_PATCH.test(item.arguments) && !calls.has(asString(item.call_id) ?? '');
    case 'function_call_output':
      return !calls.has(asString(item.call_id) ?? '');
    default:
      return false;
  }
}
