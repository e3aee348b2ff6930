// The extension's own record of a session, in the lines of Copilot CLI.
import {
  asName,
  asObject,
  asString,
  bookkeeping,
  copilotChatEdits,
  copilotPromptParts,
  fileEdits,
  hereDocumentChanges,
  hereDocumentEdits,
  readCopilotCallStart,
  readCopilotReply,
  type ShellCall,
  textPart,
  toolResult,
  userTurn,
} from '@memscribe/adapter-kit';
import type { EventBody, Json, JsonObject } from '@memscribe/core';
import { TRANSCRIPT_BOOKKEEPING } from './bookkeeping.ts';
import type { Context } from './state.ts';

export function readTranscriptEvent(record: JsonObject, context: Context): EventBody[] {
  const data = asObject(record.data);
  switch (record.type) {
    case 'user.message':
      return [userTurn('human', copilotPromptParts(data))];
    case 'assistant.message':
      return readCopilotReply(data, null, context, openCall);
    case 'tool.execution_start':
      return [readCopilotCallStart(data, context, openCall)];
    case 'tool.execution_complete':
      return readResult(data, context);
    default:
      return [bookkeeping(asString(record.type) ?? '', TRANSCRIPT_BOOKKEEPING)];
  }
}

function openCall(name: string, args: Json, cwd: string | null): ShellCall {
  if (name === 'run_in_terminal') return { name, written: hereDocumentChanges(asObject(args), null) };
  return { name, edits: copilotChatEdits(name, asObject(args), cwd) };
}

/** `success` only says that the tool did not throw. An edit that does not match, or is skipped, has it too. */
function readResult({ toolCallId, success, result }: JsonObject, { calls }: Context): EventBody[] {
  const callId = asName(toolCallId);
  const call = calls.get(callId ?? '');
  calls.delete(callId ?? '');
  return [
    toolResult(callId, success === true, [textPart(asString(asObject(result).content) ?? '')]),
    ...fileEdits(callId, success === false ? 'failed' : 'unconfirmed', call?.edits ?? []),
    ...hereDocumentEdits(call, { call_id: callId, ok: success === true }),
  ];
}
