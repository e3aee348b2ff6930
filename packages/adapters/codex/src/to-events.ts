import { asCount, asName, asString, bookkeeping, metadata, unknown } from '@memscribe/adapter-kit';
import type { EventBody, JsonObject } from '@memscribe/core';
import { BOOKKEEPING } from './bookkeeping.ts';
import { readCommandEnd, readMcpCallEnd, readPatchEnd } from './call-ends.ts';
import { readCall, readHostedCall } from './calls.ts';
import { fullType, headerOf, itemOf } from './envelope.ts';
import { readAgentMessage, readMessage, readReasoning } from './messages.ts';
import { readOutput } from './outputs.ts';
import { readPrompt } from './prompts.ts';
import { isRewindHeader } from './sessions.ts';
import type { Context, Thread } from './state.ts';
import { readTokenCount, readUsageRecord } from './usage.ts';

export function toEvents(record: JsonObject, context: Context): EventBody[] {
  const { thread } = context.state;
  const type = fullType(record);
  const item = itemOf(record);
  if (thread.copied.phase === 'inside') return [readCopied(type, item, thread)];
  switch (type) {
    case 'response_item/message':
      return readMessage(record, item, context);
    case 'response_item/agent_message':
      return [readAgentMessage(item)];
    case 'response_item/reasoning':
      return [readReasoning(item, thread)];
    case 'response_item/function_call':
    case 'response_item/custom_tool_call':
    case 'response_item/local_shell_call':
    case 'response_item/tool_search_call':
      return [readCall(item, context)];
    case 'response_item/web_search_call':
    case 'response_item/image_generation_call':
      return [readHostedCall(item)];
    case 'response_item/function_call_output':
    case 'response_item/custom_tool_call_output':
    case 'response_item/tool_search_output':
      return readOutput(item, context);
    case 'event_msg/user_message':
    case 'event_msg/item_completed/UserMessage':
      return readPrompt(item, context);
    case 'event_msg/patch_apply_end':
    case 'event_msg/item_completed/FileChange':
      return orMetadata(readPatchEnd(item, context), type);
    case 'event_msg/exec_command_end':
    case 'event_msg/item_completed/CommandExecution':
      return orMetadata(readCommandEnd(item), type);
    case 'event_msg/item_completed/McpToolCall':
      return orMetadata(readMcpCallEnd(item), type);
    case 'event_msg/token_count':
      return [readTokenCount(item, thread) ?? metadata(type)];
    case 'token_usage_record':
      return [readUsageRecord(item, thread)];
    case 'compacted':
      return [{ kind: 'compaction', summary: asName(item.message) }];
    case 'event_msg/thread_rolled_back':
      return [{ kind: 'rewind', to_event_id: rollBack(item, thread) }];
    case 'session_meta':
      return [readHeader(record, thread)];
    default:
      return [trackThread(type, item, thread) ? metadata(type) : bookkeeping(type, BOOKKEEPING)];
  }
}

const orMetadata = (bodies: EventBody[], type: string): EventBody[] => (bodies.length > 0 ? bodies : [metadata(type)]);

function readHeader(record: JsonObject, thread: Thread): EventBody {
  const header = headerOf(record);
  if (header === null) return unknown('a session_meta without a payload');
  const isRewind = !thread.isOpen && isRewindHeader(header);
  thread.isOpen = true;
  return isRewind ? { kind: 'rewind', to_event_id: null } : metadata('session_meta');
}

/** Whether `type` is bookkeeping that later records depend on. */
function trackThread(type: string, item: JsonObject, thread: Thread): boolean {
  switch (type) {
    case 'turn_context':
      thread.model = asName(item.model) ?? thread.model;
      return true;
    case 'event_msg/task_started':
    case 'event_msg/task_complete':
    case 'event_msg/turn_aborted':
      thread.turnId = item.type === 'task_started' ? asString(item.turn_id) : null;
      thread.promptsInTurn = 0;
      if (thread.turnId === null) thread.isReviewing = false;
      return true;
    case 'event_msg/entered_review_mode':
    case 'event_msg/item_completed/EnteredReviewMode':
      thread.isReviewing = true;
      return true;
    case 'event_msg/exited_review_mode':
    case 'event_msg/item_completed/ExitedReviewMode':
      thread.isReviewing = false;
      return true;
    case 'event_msg/item_completed/Plan':
      thread.isPlanProposed = true;
      return true;
    default:
      return false;
  }
}

/** A copy gives no events of its own, but the thread's totals and rollbacks start from it. */
function readCopied(type: string, item: JsonObject, thread: Thread): EventBody {
  if (type === 'event_msg/token_count') readTokenCount(item, thread);
  else if (type === 'event_msg/user_message') thread.prompts.push(null);
  else if (type === 'event_msg/thread_rolled_back') rollBack(item, thread);
  return metadata('copied_history');
}

/** Gives the first of the undone prompts that this log holds. */
function rollBack(item: JsonObject, thread: Thread): string | null {
  const kept = Math.max(0, thread.prompts.length - (asCount(item.num_turns) ?? 0));
  return thread.prompts.splice(kept).find((eventId) => eventId !== null) ?? null;
}
