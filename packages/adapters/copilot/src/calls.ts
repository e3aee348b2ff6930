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

export function openCall(name: string, args: Json, cwd: string | null): OpenCall {
  const fields = asObject(args);
  if (name === 'ask_user') return { name, questions: questionsOf(fields) };
  if (SHELL.test(name))
    return {
      name,
      edits: name === 'bash' ? hereDocumentChanges(fields, null) : [],
      mayCommit: mayCommit(asString(fields.command) ?? ''),
    };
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
    ...(call?.name === 'bash'
      ? hereDocumentEdits(proposed, { call_id: callId, ok: ok && (exitCodeOf(data, output) === 0 || null), output })
      : fileEdits(callId, ok ? 'applied' : 'failed', ok ? appliedEdits(proposed, data, cwd) : proposed)),
    ...(call?.mayCommit ? reportedCommits(callId, output) : []),
    ...(call?.questions && ok ? readAnswer(call.questions, result) : []),
  ];
}

/** A command that fails, or has not ended, still has `success: true`. */
function commandOutcome(data: JsonObject, output: string, call: OpenCall | undefined): boolean | null {
  const report = call && SHELL.test(call.name) ? output : '';
  const exitCode = exitCodeOf(data, report);
  return exitCode === null ? !STILL_RUNNING.test(lastNote(report)) || null : exitCode === 0;
}

const lastNote = (output: string): string => output.slice(output.lastIndexOf('<')).trimEnd();

function exitCodeOf({ shellExecution }: JsonObject, output: string): number | null {
  const { exitCode } = asObject(shellExecution);
  if (typeof exitCode === 'number') return exitCode;
  const told = EXIT_CODE.exec(lastNote(output))?.[1];
  return told === undefined ? null : Number(told);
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
