import {
  asName,
  CODEX_PATCH_FAILED,
  type CodexOutcome,
  codexOutcome,
  codexPatchEdits,
  fileEdits,
  hereDocumentEdits,
  otherPart,
  reportedCommits,
  textOf,
  textPart,
  toolResult,
  unwrapCodexOutput,
} from '@memscribe/adapter-kit';
import { type EventBody, isJsonObject, type Json, type JsonObject, type OpenCall, type Part } from '@memscribe/core';
import { processKey, SCRIPT_TOOL } from './calls.ts';
import { contentParts } from './parts.ts';
import { readAnswers } from './questions.ts';
import type { Context } from './state.ts';

interface Outcome extends CodexOutcome {
  parts: Part[];
}

export function readOutput(item: JsonObject, { calls, state }: Context): EventBody[] {
  const callId = asName(item.call_id);
  const { ok, parts, runningProcess } = outcomeOf(item.output ?? item.tools);
  const result = toolResult(callId, ok, parts);
  const call = calls.get(callId ?? '');
  if (callId === null || !call) return [result];

  // The answers to this one come later.
  if (call.name !== 'request_user_input_async') calls.delete(callId);
  if (call.questions) return [result, ...readAnswers(call.questions, result.output)];
  if (call.mayCommit && runningProcess) calls.set(processKey(runningProcess), { name: call.name, mayCommit: true });
  const edits = editsOf(call, result);
  if (edits.length > 0) state.thread.settledPatches.add(callId);
  return [
    result,
    ...edits,
    ...hereDocumentEdits(call, result),
    ...(call.mayCommit ? reportedCommits(callId, result.output) : []),
  ];
}

function outcomeOf(output: Json | undefined): Outcome {
  const wrapped = typeof output === 'string' ? unwrapCodexOutput(output) : null;
  if (wrapped) return { ok: wrapped.ok, parts: [textPart(wrapped.text)] };
  const parts = isJsonObject(output) ? [otherPart(output)] : contentParts(output);
  const { ok, runningProcess } = codexOutcome(textOf(parts));
  return { ok, parts, runningProcess };
}

/** The edits that no event has settled, judged by the output. */
function editsOf({ name, edits = [] }: OpenCall, result: EventBody<'tool_result'>): EventBody[] {
  if (edits.length === 0) return [];
  // A patch in a script has an event when it applies. Without one it may never have been reached.
  if (name === SCRIPT_TOOL)
    return CODEX_PATCH_FAILED.test(result.output) ? fileEdits(result.call_id, 'failed', edits) : [];
  return codexPatchEdits(edits, result);
}
