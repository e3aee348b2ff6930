import { removeProse, textOf } from '@memscribe/adapter-kit';
import type { JsonObject } from '@memscribe/core';
import { fullType, payloadOf } from './envelope.ts';
import { INJECTED } from './messages.ts';
import { contentParts } from './parts.ts';

const INSTRUCTING: ReadonlySet<string> = new Set([
  'compacted',
  'event_msg/thread_settings_applied',
  'response_item/additional_tools',
  'response_item/tool_search_output',
  'session_meta',
  'turn_context',
  'world_state',
]);

export function withoutVendorText(record: JsonObject): JsonObject {
  const { role, content } = payloadOf(record);
  if (INSTRUCTING.has(fullType(record)) || role === 'developer' || role === 'system') return removeProse(record);
  const text = role === 'user' ? textOf(contentParts(content)) : '';
  // The environment block holds facts, and a bare rollout has its folder nowhere else.
  return INJECTED.test(text) && !text.startsWith('<environment_context>') ? removeProse(record, INJECTED) : record;
}
