import {
  asArray,
  asName,
  asObject,
  asString,
  fileEdits,
  hereDocumentChanges,
  hereDocumentEdits,
  mayCommit,
  reportedCommits,
  toolResult,
} from '@memscribe/adapter-kit';
import type { EventBody, JsonObject } from '@memscribe/core';
import { proposedEdits, withReportedDiff } from './edits.ts';
import { partsOf } from './parts.ts';
import type { Context } from './state.ts';

export function openCall(block: JsonObject, { calls, cwd }: Context): EventBody<'tool_call'> {
  const callId = asName(block.id);
  const name = asString(block.name) ?? '';
  const args = asObject(block.arguments);
  const edits = proposedEdits(name, args, cwd);
  const commits = (name === 'bash' || name === 'powershell') && mayCommit(asString(args.command) ?? '');
  const open = { name, edits, written: name === 'bash' ? hereDocumentChanges(args, cwd) : [], mayCommit: commits };
  if (callId !== null && (edits.length > 0 || open.written.length > 0 || commits)) calls.set(callId, open);
  return { kind: 'tool_call', call_id: callId, name, args: block.arguments ?? null };
}

export function readResult(message: JsonObject, context: Context): EventBody[] {
  const result = toolResult(asName(message.toolCallId), message.isError !== true, partsOf(message.content));
  const nested = asArray(asObject(message.nestedCalls).calls).flatMap((call) => readNested(asObject(call), context));
  return [...closeCall(result, asObject(message.details), context), ...nested];
}

/** A call that a tool made itself. Its arguments and its outcome are kept, and its output is not. */
function readNested(call: JsonObject, context: Context): EventBody[] {
  const opened = openCall(call, context);
  if (call.status !== 'ok' && call.status !== 'error') return [opened];
  return [opened, ...closeCall(toolResult(opened.call_id, call.status === 'ok', partsOf(call.error)), {}, context)];
}

function closeCall(result: EventBody<'tool_result'>, details: JsonObject, { calls }: Context): EventBody[] {
  const { call_id: callId, ok, output } = result;
  const call = calls.get(callId ?? '');
  if (!call) return [result];
  calls.delete(callId ?? '');
  const edits = (call.edits ?? []).map((edit) => (ok ? withReportedDiff(edit, details) : edit));
  const commits = call.mayCommit ? reportedCommits(callId, output) : [];
  return [
    result,
    ...fileEdits(callId, ok ? 'applied' : 'failed', edits),
    ...hereDocumentEdits(call, result),
    ...commits,
  ];
}
