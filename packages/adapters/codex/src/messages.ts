// What the model saw or said. A person's prompt is here too, but is taken from its event, since `role` proves nothing.
import {
  asArray,
  asObject,
  asString,
  assistantTurn,
  commandTurn,
  metadata,
  textOf,
  unknown,
  userTurn,
} from '@memscribe/adapter-kit';
import type { EventBody, JsonObject } from '@memscribe/core';
import { isBare } from './envelope.ts';
import { contentParts } from './parts.ts';
import { readPrompt } from './prompts.ts';
import type { Context, Thread } from './state.ts';

/** Tags are matched by name, since a real prompt can start with `<`. */
export const INJECTED: RegExp =
  /^(?:<(?:environment_context|user_instructions|skill|turn_aborted|subagent_notification|hook_prompt|user_action|codex_internal_context)(?: [^<>]{0,200})?>|# AGENTS\.md instructions|Warning: apply_patch was requested via)/;
const SHELL_COMMAND = '<user_shell_command>';

export function readMessage(record: JsonObject, message: JsonObject, context: Context): EventBody[] {
  const parts = contentParts(message.content);
  switch (message.role) {
    case 'assistant':
      // The `compacted` record that follows holds the same summary.
      if (asObject(record.metadata).compaction_output === true) return [metadata('compaction_output')];
      return [assistantTurn(parts, context.state.thread.model)];
    case 'developer':
    case 'system':
      return [userTurn('injected', parts)];
    case 'user': {
      const text = textOf(parts);
      if (text.startsWith(SHELL_COMMAND)) return [commandTurn('shell', parts, `!${shellCommandIn(text)}`)];
      if (isInjected(message, text)) return [userTurn('injected', parts)];
      // A bare rollout has no events.
      return isBare(record) ? readPrompt(message, context) : [metadata('prompt_copy')];
    }
    default:
      return [unknown('a message of an unknown role')];
  }
}

function isInjected(message: JsonObject, text: string): boolean {
  const labels = asArray(asObject(message.internal_chat_message_metadata_passthrough).content_item_kinds);
  return labels.length > 0 ? !labels.some((label) => asString(label)?.startsWith('user.')) : INJECTED.test(text);
}

function shellCommandIn(text: string): string {
  const start = text.indexOf('<command>');
  const end = text.indexOf('</command>');
  return start >= 0 && end > start ? text.slice(start + '<command>'.length, end).trim() : '';
}

/** Agents are named by paths. A message down the tree is a task; one up it is a report. */
export function readAgentMessage({ author, recipient, content }: JsonObject): EventBody {
  const isTask = asString(recipient)?.startsWith(`${asString(author)}/`);
  return userTurn(isTask ? 'agent' : 'injected', contentParts(content));
}

/** Most reasoning is encrypted, and stays in `raw`. */
export function readReasoning({ summary, content }: JsonObject, thread: Thread): EventBody {
  const parts = [...contentParts(summary), ...contentParts(content)];
  const thoughts = parts.map((part) => (part.type === 'text' ? { ...part, type: 'thinking' as const } : part));
  return thoughts.length > 0 ? assistantTurn(thoughts, thread.model) : metadata('encrypted_reasoning');
}
