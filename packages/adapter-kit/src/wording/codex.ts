// The words in which Codex wraps prompts and tells outcomes, in its rollouts and in its telemetry alike.
import type { EventBody, FileChange } from '@memscribe/core';
import { fileEdits } from '../bodies.ts';
import { asEmbeddedJson, asObject } from '../fields.ts';
import { fileName } from '../paths.ts';

const IDE_CONTEXT = /^\s*# (?:Context from my IDE setup|Files mentioned by the user):/;
const IDE_REQUEST = /^## My request(?: for Codex)?:/m;
/** How the clients hand an approved plan back to the model. */
export const CODEX_APPROVED_PLAN: RegExp = /^(?:A previous agent produced the plan below|PLEASE IMPLEMENT THIS PLAN:)/;

// Codex has no error flag. Each tool tells the outcome in its own words, in the lines before `Output:`.
const EXIT_CODE = /^(?:Process exited with code|Exit code:) (-?\d+)$/m;
const STILL_RUNNING = /^(?:Process running with session|Script running with cell) ID (\d+)$/m;
const FAILURE =
  /^(?:Script failed|aborted|failed in sandbox|failed to parse function arguments|execution error|unsupported call|(?:patch|exec command) rejected|(?:apply_patch verification|exec_command|write_stdin) failed)/;
const PATCH_APPLIED = 'Success. Updated the following files';
export const CODEX_PATCH_FAILED: RegExp = /apply_patch verification failed|patch rejected|^aborted by user/;

export function withoutCodexIdeContext(text: string): string {
  const request = IDE_CONTEXT.test(text) ? IDE_REQUEST.exec(text) : null;
  return request ? text.slice(request.index + request[0].length).trim() : text;
}

export interface CodexOutcome {
  ok: boolean | null;
  runningProcess?: string | undefined;
}

/** Up to 0.120 an output is `{"output": "…", "metadata": {"exit_code": 0}}`, as text. */
export function unwrapCodexOutput(output: string): { ok: boolean; text: string } | null {
  const wrapped = output.startsWith('{"output":') ? asObject(asEmbeddedJson(output)) : {};
  const exitCode = asObject(wrapped.metadata).exit_code;
  return typeof wrapped.output === 'string' && typeof exitCode === 'number'
    ? { ok: exitCode === 0, text: wrapped.output }
    : null;
}

export function codexOutcome(text: string): CodexOutcome {
  const header = /^(?:Chunk ID|Command|Exit code|Script |Wall time)/.test(text) ? headerOf(text) : '';
  const runningProcess = STILL_RUNNING.exec(header)?.[1];
  const ok = runningProcess ? null : (EXIT_CODE.exec(header)?.[1] ?? '0') === '0' && !FAILURE.test(text);
  return { ok, runningProcess };
}

function headerOf(text: string): string {
  const end = text.indexOf('\nOutput:');
  return end < 0 ? text : text.slice(0, end);
}

/** The edits of a call's patches, judged by its output. */
export function codexPatchEdits(
  edits: readonly FileChange[],
  { call_id: callId, ok, output }: EventBody<'tool_result'>,
): EventBody[] {
  const hasSuccess = output.includes(PATCH_APPLIED);
  const hasFailure = ok === false || CODEX_PATCH_FAILED.test(output);
  if (!(hasSuccess && hasFailure))
    return fileEdits(callId, hasSuccess ? 'applied' : hasFailure ? 'failed' : 'unconfirmed', edits);
  // A command with several steps. Each patch that applied has listed its files: `M src/db.ts`.
  const listed = new Set(Array.from(output.matchAll(/^[AMD] (.+)$/gm), ([, path = '']) => fileName(path)));
  return edits.flatMap((edit) => fileEdits(callId, listed.has(fileName(edit.path)) ? 'applied' : 'failed', [edit]));
}
