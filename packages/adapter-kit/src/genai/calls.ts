// The tools that Gemini CLI and Qwen Code have in common, and how they report.
import type { EventBody, Json, JsonObject, Part, Question, ReadContext } from '@memscribe/core';
import { fileEdits, otherPart, textPart, toolResult, userChoice } from '../bodies.ts';
import { mayCommit, reportedCommits } from '../commits.ts';
import { asArray, asObject, asString } from '../fields.ts';
import { hereDocumentChanges, hereDocumentEdits, type ShellCall } from '../shell/here-documents.ts';
import { appliedChange, requestedChanges } from './edits.ts';
import { genAiContent } from './parts.ts';

type Context = Pick<ReadContext<unknown>, 'calls' | 'cwd'>;

export interface GenAiOutcome {
  /** The tool's own verdict. Without one, the response's `error` decides. */
  status: string | null;
  /** The `functionResponse`. */
  response: JsonObject;
  /** The parts that came beside it. */
  attachments: readonly Part[];
  display: Json | undefined;
}

const SHELL = 'run_shell_command';
const ASKING: ReadonlySet<string> = new Set(['ask_user', 'ask_user_question']);

/** `call` has the `name` and `args` of a `functionCall`. It waits in `context.calls` for its outcome. */
export function startGenAiCall(callId: string, call: JsonObject, { calls, cwd }: Context): EventBody<'tool_call'> {
  const name = asString(call.name) ?? '';
  const args = asObject(call.args);
  const open: ShellCall = { name };
  const edits = requestedChanges(name, args, cwd);
  if (edits.length > 0) open.edits = edits;
  if (ASKING.has(name)) open.questions = asArray(args.questions).map(asObject).map(questionOf);
  if (name === SHELL && mayCommit(asString(args.command) ?? '')) open.mayCommit = true;
  if (name === SHELL) open.written = hereDocumentChanges(args, cwd);
  calls.set(callId, open);
  return { kind: 'tool_call', call_id: callId, name, args: call.args ?? null };
}

function questionOf({ header, question, options }: JsonObject): Question {
  const labels = asArray(options).flatMap((option) => asString(asObject(option).label) ?? []);
  return { id: asString(header), text: asString(question) ?? '', options: labels };
}

/** The result of a call, and then its edits and commits. */
export function endGenAiCall(
  callId: string | null,
  { status, response, attachments, display }: GenAiOutcome,
  { calls, cwd }: Context,
): [EventBody<'tool_result'>, ...EventBody[]] {
  const open = calls.get(callId ?? '');
  calls.delete(callId ?? '');
  const said = asObject(response.response);
  const hasRun = status === null ? said.error === undefined : status === 'success';
  const parts = [...responseParts(said), ...genAiContent(response.parts).parts, ...attachments];
  const result = toolResult(callId, hasRun, parts);
  if (hasRun && (open?.name ?? response.name) === SHELL) result.ok = hasCommandSucceeded(result.output);
  const asked = open?.edits ?? [];
  const changes = hasRun ? asked.map((each) => appliedChange(each, result.output, asObject(display), cwd)) : asked;
  // The first line of a command's output stands behind a label.
  const commits = open?.mayCommit ? reportedCommits(callId, result.output.replace(/^Output: /m, '')) : [];
  return [
    result,
    ...fileEdits(callId, hasRun ? 'applied' : 'failed', changes),
    ...hereDocumentEdits(open, result),
    ...commits,
  ];
}

function responseParts(response: JsonObject): Part[] {
  const text = asString(response.error) ?? asString(response.output);
  if (text !== null) return [textPart(text)];
  return Object.keys(response).length > 0 ? [otherPart(response)] : [];
}

const STOPPED = /^(?:<untrusted_context[^>]{0,80}>\n)?Command (?:was (?:automatically )?cancelled|timed out)/;
const DETACHED = /^(?:<untrusted_context[^>]{0,80}>\n)?(?:Command moved to background|Background shell started)/;
const LABELS = /^(?:Exit Code|Signal|Background PIDs|Process Group PGID): /;
const FAILURE = /^(?:Exit Code|Signal): (?!0$|\(none\)$)/;

/** A failed command is a `success` too. Only the labelled lines that end the report tell, not such lines in its output. */
function hasCommandSucceeded(output: string): boolean | null {
  if (STOPPED.test(output)) return false;
  if (DETACHED.test(output)) return null;
  const lines = output.split('\n');
  const last = lines.findLastIndex((line) => LABELS.test(line));
  for (let index = last; index >= 0 && LABELS.test(lines[index] ?? ''); index--)
    if (FAILURE.test(lines[index] ?? '')) return false;
  return true;
}

/** Several chosen options come as one answer, with commas between them. */
export function genAiChoice({ text, options }: Question, answer: string): EventBody<'user_choice'> {
  const offered = new Set(options);
  const pieces = answer.split(', ');
  return userChoice(
    text,
    options,
    !offered.has(answer) && pieces.every((each) => offered.has(each)) ? pieces : [answer],
  );
}
