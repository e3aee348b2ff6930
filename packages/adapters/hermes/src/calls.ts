import {
  asArray,
  asEmbeddedJson,
  asName,
  asObject,
  asString,
  fileEdits,
  hereDocumentChanges,
  hereDocumentEdits,
  mayCommit,
  reportedCommits,
  textOf,
  toolResult,
  userChoice,
} from '@memscribe/adapter-kit';
import { type EventBody, isJsonObject, type Json, type JsonObject, type Part, valueEnd } from '@memscribe/core';
import { appliedEdits, proposedEdits } from './edits.ts';
import type { Context } from './state.ts';

/** The failures that are told in prose. */
const FAILURES = ['Error executing tool', '[Tool execution cancelled'];
const NO_ANSWER = 'The user did not provide a response';

export function openCall(call: JsonObject, { calls, cwd }: Context): EventBody<'tool_call'> {
  const callId = asName(call.id) ?? asName(call.call_id);
  const called = isJsonObject(call.function) ? call.function : call;
  const name = asString(called.name) ?? '';
  const args = asEmbeddedJson(called.arguments);
  const commits = name === 'terminal' && mayCommit(asString(asObject(args).command) ?? '');
  const written = name === 'terminal' ? hereDocumentChanges(asObject(args), null) : [];
  const open = { name, edits: proposedEdits(name, asObject(args), cwd), written, mayCommit: commits };
  if (callId !== null) calls.set(callId, open);
  return { kind: 'tool_call', call_id: callId, name, args };
}

export function readResult(row: JsonObject, parts: Part[], { calls }: Context): EventBody[] {
  const callId = asName(row.tool_call_id);
  const call = calls.get(callId ?? '');
  calls.delete(callId ?? '');
  const text = textOf(parts);
  // Hints for the model can follow the JSON.
  const parsed = text.startsWith('{') ? asEmbeddedJson(text.slice(0, valueEnd(text, 0))) : null;
  const result = asObject(parsed);
  const ok = !hasFailed(result) && !FAILURES.some((opening) => text.startsWith(opening));
  const proposed = call?.edits ?? [];
  const edits =
    ok && isJsonObject(parsed)
      ? fileEdits(callId, 'applied', appliedEdits(proposed, result))
      : fileEdits(callId, ok ? 'unconfirmed' : 'failed', proposed);
  return [
    toolResult(callId, ok, parts),
    ...edits,
    ...hereDocumentEdits(call, { call_id: callId, ok }),
    ...(call?.mayCommit ? reportedCommits(callId, asString(result.output) ?? '') : []),
    ...((call?.name ?? row.tool_name) === 'clarify' ? choicesIn(result) : []),
  ];
}

function hasFailed({ success, error, exit_code: exitCode }: JsonObject): boolean {
  return success === false || Boolean(error) || (typeof exitCode === 'number' && exitCode !== 0);
}

/** The result repeats its question, or has several under `responses`. */
function choicesIn(result: JsonObject): EventBody<'user_choice'>[] {
  const texts = (values: readonly Json[]): string[] => values.flatMap((value) => asName(value) ?? []);
  return [result, ...asArray(result.responses).map(asObject)].flatMap(
    ({ question, choices_offered, user_response }) => {
      const answers = texts(Array.isArray(user_response) ? user_response : [user_response ?? null]);
      if (typeof question !== 'string' || answers.length === 0 || answers[0]?.startsWith(NO_ANSWER)) return [];
      return [userChoice(question, texts(asArray(choices_offered)), answers)];
    },
  );
}
