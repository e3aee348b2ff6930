import {
  asEmbeddedJson,
  asName,
  asObject,
  fileEdits,
  otherPart,
  reportedCommits,
  textOf,
  textPart,
  toolResult,
} from '@memscribe/adapter-kit';
import { type EventBody, isJsonObject, type Json, type JsonObject, type OpenCall, type Part } from '@memscribe/core';
import { processKey, SCRIPT_TOOL } from './calls.ts';
import { contentParts } from './parts.ts';
import { readAnswers } from './questions.ts';
import type { Context } from './state.ts';

// Codex has no error flag. Each tool tells the outcome in its own words, in the lines before `Output:`.
const EXIT_CODE = /^(?:Process exited with code|Exit code:) (-?\d+)$/m;
const STILL_RUNNING = /^(?:Process running with session|Script running with cell) ID (\d+)$/m;
const FAILURE =
  /^(?:Script failed|aborted|failed in sandbox|failed to parse function arguments|execution error|unsupported call|(?:patch|exec command) rejected|(?:apply_patch verification|exec_command|write_stdin) failed)/;
const PATCH_APPLIED = 'Success. Updated the following files';
const PATCH_FAILED = /apply_patch verification failed|patch rejected|^aborted by user/;

interface Outcome {
  ok: boolean | null;
  parts: Part[];
  runningProcess?: string | undefined;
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
  return [result, ...edits, ...(call.mayCommit ? reportedCommits(callId, result.output) : [])];
}

function outcomeOf(output: Json | undefined): Outcome {
  // Up to 0.120: `{"output": "…", "metadata": {"exit_code": 0}}`, as text.
  const wrapped = typeof output === 'string' && output.startsWith('{"output":') ? asObject(asEmbeddedJson(output)) : {};
  const exitCode = asObject(wrapped.metadata).exit_code;
  if (typeof wrapped.output === 'string' && typeof exitCode === 'number') {
    return { ok: exitCode === 0, parts: [textPart(wrapped.output)] };
  }
  const parts = isJsonObject(output) ? [otherPart(output)] : contentParts(output);
  const text = textOf(parts);
  const header = /^(?:Chunk ID|Command|Exit code|Script |Wall time)/.test(text) ? headerOf(text) : '';
  const runningProcess = STILL_RUNNING.exec(header)?.[1];
  const ok = runningProcess ? null : (EXIT_CODE.exec(header)?.[1] ?? '0') === '0' && !FAILURE.test(text);
  return { ok, parts, runningProcess };
}

function headerOf(text: string): string {
  const end = text.indexOf('\nOutput:');
  return end < 0 ? text : text.slice(0, end);
}

/** The edits that no event has settled, judged by the output. */
function editsOf(
  { name, edits = [] }: OpenCall,
  { call_id: callId, ok, output }: EventBody<'tool_result'>,
): EventBody[] {
  if (edits.length === 0) return [];
  // A patch in a script has an event when it applies. Without one it may never have been reached.
  if (name === SCRIPT_TOOL) return PATCH_FAILED.test(output) ? fileEdits(callId, 'failed', edits) : [];
  const hasSuccess = output.includes(PATCH_APPLIED);
  const hasFailure = ok === false || PATCH_FAILED.test(output);
  if (!(hasSuccess && hasFailure))
    return fileEdits(callId, hasSuccess ? 'applied' : hasFailure ? 'failed' : 'unconfirmed', edits);
  // A command with several steps. Each patch that applied has listed its files: `M src/db.ts`.
  const listed = new Set(Array.from(output.matchAll(/^[AMD] (.+)$/gm), ([, path = '']) => fileName(path)));
  return edits.flatMap((edit) => fileEdits(callId, listed.has(fileName(edit.path)) ? 'applied' : 'failed', [edit]));
}

const fileName = (path: string): string => path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
