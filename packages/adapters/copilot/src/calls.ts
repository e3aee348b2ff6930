import {
  asArray,
  asName,
  asObject,
  asString,
  copilotMediaPart,
  fileEdits,
  hereDocumentChanges,
  hereDocumentEdits,
  mayCommit,
  reportedCommits,
  type ShellCall,
  textPart,
  toolResult,
} from '@memscribe/adapter-kit';
import type { EventBody, Json, JsonObject, OpenCall } from '@memscribe/core';
import { appliedEdits, proposedEdits } from './edits.ts';
import { questionsOf, readAnswer } from './questions.ts';
import type { Context } from './state.ts';

const SHELL = /^(?:local_shell|(?:read_|write_)?(?:bash|powershell))$/;
/** `<shellId: 0 completed with exit code 2>`, and earlier `<exited with exit code 2>`. */
const EXIT_CODE = /^<[^<>]{1,200} exit code (-?\d{1,10})>$/;
const STILL_RUNNING = /^<command with [^<>]{1,200} is still running/;

export function openCall(name: string, args: Json, cwd: string | null): ShellCall {
  const fields = asObject(args);
  if (name === 'ask_user') return { name, questions: questionsOf(fields) };
  const written = name === 'bash' ? hereDocumentChanges(fields, null) : [];
  if (SHELL.test(name)) return { name, written, mayCommit: mayCommit(asString(fields.command) ?? '') };
  return { name, edits: proposedEdits(name, args, cwd) };
}

export function readResult(data: JsonObject, { calls, cwd, state }: Context): EventBody[] {
  const callId = asName(data.toolCallId);
  const call = calls.get(callId ?? '');
  calls.delete(callId ?? '');
  if (state.refused.delete(callId ?? '') && !call) return [];
  const result = asObject(data.result);
  const output = asString(result.content) ?? asString(asObject(data.error).message) ?? '';
  const ok = data.success === true && commandOutcome(data, output, call);
  const parts = [textPart(output), ...asArray(result.binaryResultsForLlm).map(copilotMediaPart)];
  const proposed = call?.edits ?? [];
  return [
    toolResult(callId, ok, parts),
    ...fileEdits(callId, ok ? 'applied' : 'failed', ok ? appliedEdits(proposed, data, cwd) : proposed),
    ...hereDocumentEdits(call, { call_id: callId, ok }),
    ...(call?.mayCommit ? reportedCommits(callId, output) : []),
    ...(call?.questions && ok ? readAnswer(call.questions, result) : []),
  ];
}

/** A command that fails, or has not ended, still has `success: true`. */
function commandOutcome(data: JsonObject, output: string, call: OpenCall | undefined): boolean | null {
  const { exitCode } = asObject(data.shellExecution);
  if (typeof exitCode === 'number') return exitCode === 0;
  if (!call || !SHELL.test(call.name)) return true;
  const note = output.slice(output.lastIndexOf('<')).trimEnd();
  return STILL_RUNNING.test(note) ? null : (EXIT_CODE.exec(note)?.[1] ?? '0') === '0';
}

/** A refusal is the call's result: one that is cancelled never completes, and only this record has the person's words. */
export function readPermission(data: JsonObject, { calls, state }: Context): EventBody[] {
  const { kind, feedback } = asObject(data.result);
  const callId = asName(data.toolCallId);
  const call = calls.get(callId ?? '');
  if (kind !== 'cancelled' && kind !== 'denied-interactively-by-user') return [];
  if (!call && asName(feedback) === null) return [];
  if (callId !== null && calls.delete(callId)) state.refused.add(callId);
  const result = { ...toolResult(callId, false, []), user_feedback: asName(feedback) };
  return [result, ...fileEdits(callId, 'failed', call?.edits ?? [])];
}
