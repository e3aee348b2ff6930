import {
  asArray,
  asName,
  asObject,
  asString,
  blockPart,
  contentParts,
  fileEdits,
  hereDocumentEdits,
  reportedCommits,
  toolResult,
  userChoice,
  userTurn,
} from '@memscribe/adapter-kit';
import { type EventBody, isJsonObject, type Json, type JsonObject, type Part } from '@memscribe/core';
import { appliedEdit, editInDetails } from './edits.ts';
import type { Context } from './state.ts';
import { unwrap } from './wrappers.ts';

const REFUSAL = "The user doesn't want to proceed";
const FEEDBACK_FOLLOWS = 'the user said:\n';
/** What the program itself puts there when a person picks "chat about this" in place of an answer. */
const CANNED_FEEDBACK = 'The user wants to clarify these questions.';

export function readToolResults(record: JsonObject, blocks: Json[], context: Context): EventBody[] {
  const results: JsonObject[] = [];
  const others: Part[] = [];
  for (const block of blocks) {
    if (isJsonObject(block) && block.type === 'tool_result') results.push(block);
    else others.push(blockPart(block));
  }
  // The record's own fields describe one result, so they are no use where it holds several.
  const bodies: EventBody[] = [];
  const written: EventBody[] = [];
  for (const block of results) {
    const call = context.calls.get(asName(block.tool_use_id) ?? '');
    const read = readResult(block, results.length === 1 ? record : {}, context);
    for (const body of read) bodies.push(body);
    written.push(...hereDocumentEdits(call, read[0]));
  }
  if (others.length > 0) bodies.push(userTurn('injected', others));
  // A run for nodes passes over their calls, so they come last, where they move no other edit's id.
  return bodies.concat(written);
}

function readResult(
  block: JsonObject,
  record: JsonObject,
  { calls, cwd, state }: Context,
): [EventBody<'tool_result'>, ...EventBody[]] {
  const callId = asName(block.tool_use_id);
  const call = calls.get(callId ?? '');
  calls.delete(callId ?? '');
  const details = asObject(record.toolUseResult);
  // NotebookEdit has an error field of its own.
  const failed = block.is_error === true || (call?.name === 'NotebookEdit' && asName(details.error) !== null);
  // `grep` that finds nothing exits with 1, which is logged as no error and an interpretation of the code.
  const ok = !failed && details.returnCodeInterpretation === undefined;
  const result = toolResult(callId, ok, contentParts(block.content));
  if (failed) result.user_feedback = feedbackOf(record, result.output);

  const isEarly = callId !== null && !state.awaitedCalls.delete(callId);
  const edit = isEarly ? editInDetails(details, cwd) : call?.edits?.[0];
  const isNewFile = details.type === 'create' || result.output.startsWith('File created successfully');
  if (isEarly) state.earlyResults.set(callId, edit ? 'told' : failed ? 'failed' : isNewFile ? 'created' : 'applied');
  if (edit && failed) return [result, ...fileEdits(callId, 'failed', [edit])];
  if (edit) {
    // A staged edit has not touched the file.
    const status = details.staged === true ? 'unconfirmed' : 'applied';
    return [result, ...fileEdits(callId, status, [appliedEdit(edit, details, isNewFile)])];
  }
  return [result, ...commitsOf(callId, details, call?.mayCommit ? result.output : ''), ...choicesOf(details)];
}

function feedbackOf(record: JsonObject, output: string): string | null {
  const start = output.startsWith(REFUSAL) ? output.indexOf(FEEDBACK_FOLLOWS) : -1;
  const feedback =
    asName(record.userFeedback) ?? (start < 0 ? '' : unwrap(output.slice(start + FEEDBACK_FOLLOWS.length)));
  return feedback === '' || feedback.startsWith(CANNED_FEEDBACK) ? null : feedback;
}

function commitsOf(callId: string | null, details: JsonObject, gitOutput: string): EventBody<'commit'>[] {
  const reported = gitOutput === '' ? [] : reportedCommits(callId, gitOutput);
  const { sha, branch } = asObject(asObject(details.gitOperation).commit);
  if (reported.length > 0 || typeof sha !== 'string') return reported;
  return [{ kind: 'commit', call_id: callId, sha, branch: asName(branch) }];
}

function choicesOf(details: JsonObject): EventBody<'user_choice'>[] {
  return asArray(details.questions).flatMap((entry) => {
    const { question, options, multiSelect } = asObject(entry);
    const answer = typeof question === 'string' ? asName(asObject(details.answers)[question]) : null;
    if (typeof question !== 'string' || answer === null) return [];
    const labels = asArray(options).flatMap((option) => asString(asObject(option).label) ?? []);
    // Several picks are joined by commas, which a label can hold too.
    const picks = multiSelect === true ? labels.filter((label) => `, ${answer}, `.includes(`, ${label}, `)) : [answer];
    return [{ ...userChoice(question, labels, picks), answer }];
  });
}
