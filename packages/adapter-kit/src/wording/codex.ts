// The words in which Codex wraps prompts and tells outcomes, in its rollouts and in its telemetry alike.
import type { EventBody, FileChange } from '@memscribe/core';
import { fileEdits } from '../bodies.ts';
import { asEmbeddedJson, asObject } from '../fields.ts';
import { fileName } from '../paths.ts';
import { hereDocumentEdits } from '../shell/here-documents.ts';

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
  /** It gives an exit code. Without one, `ok` only says that no known failure is told. */
  hasExited: boolean;
}

/** Up to 0.120 an output is `{"output": "…", "metadata": {"exit_code": 0}}`, as text. */
export function unwrapCodexOutput(output: string): (CodexOutcome & { text: string }) | null {
  const wrapped = output.startsWith('{"output":') ? asObject(asEmbeddedJson(output)) : {};
  const exitCode = asObject(wrapped.metadata).exit_code;
  return typeof wrapped.output === 'string' && typeof exitCode === 'number'
    ? { ok: exitCode === 0, hasExited: true, text: wrapped.output }
    : null;
}

export function codexOutcome(text: string): CodexOutcome {
  const header = /^(?:Chunk ID|Command|Exit code|Script |Wall time)/.test(text) ? headerOf(text) : '';
  const runningProcess = STILL_RUNNING.exec(header)?.[1];
  const exitCode = EXIT_CODE.exec(header)?.[1];
  const ok = runningProcess ? null : (exitCode ?? '0') === '0' && !FAILURE.test(text);
  return { ok, runningProcess, hasExited: exitCode !== undefined };
}

function headerOf(text: string): string {
  const end = text.indexOf('\nOutput:');
  return end < 0 ? text : text.slice(0, end);
}

/** A patch always has an `op`, and a here-document never. */
export const isPatched = ({ op }: FileChange): boolean => op !== null;

/** The edits of a call's patches and here-documents, judged by its output. */
export function codexEdits(
  changes: readonly FileChange[],
  result: EventBody<'tool_result'>,
  hasExited: boolean,
): EventBody[] {
  const written = changes.filter((change) => !isPatched(change));
  const ok = result.ok && !hasExited ? null : result.ok;
  return [...patchEdits(changes.filter(isPatched), result), ...hereDocumentEdits(written, { ...result, ok })];
}

function patchEdits(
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
