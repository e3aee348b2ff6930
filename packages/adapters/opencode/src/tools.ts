// A tool part holds the call and, once there is one, its result.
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
  textPart,
  toolResult,
  userChoice,
} from '@memscribe/adapter-kit';
import type { EventBody, Json, JsonObject, Part, ReadContext } from '@memscribe/core';
import { appliedChanges, askedChanges } from './edits.ts';
import { fileParts, sortParts } from './parts.ts';
import type { OpenCodeState } from './state.ts';

const REFUSAL_WITH_FEEDBACK =
  'The user rejected permission to use this specific tool call with the following feedback: ';
/** What 2.x says itself, in the place where it also puts the person's feedback. */
const REFUSAL_BY_RULE = /^Permission (?:denied: |\S{1,200} needs approval)/;

export function readTool(part: JsonObject, { state, cwd }: ReadContext<OpenCodeState>): EventBody[] {
  const callId = asName(part.callID) ?? asName(part.id);
  const name = asName(part.tool) ?? asName(part.name) ?? '';
  const call = asObject(part.state);
  const input = asObject(call.input);
  const details = asObject(call.metadata);

  const child = name === 'task' || name === 'subagent' ? asName(details.sessionId ?? details.sessionID) : null;
  if (child && callId && !state.subagentCalls.has(child)) state.subagentCalls.set(child, callId);

  const result = toolResult(callId, outcomeOf(name, call.status, details), resultParts(call));
  result.user_feedback = feedbackOf(call.error);
  const asked = askedChanges(name, input, cwd);
  const edits =
    call.status === 'completed'
      ? fileEdits(callId, 'applied', appliedChanges(asked, { name, input, details, output: result.output }, cwd))
      : fileEdits(callId, call.status === 'error' ? 'failed' : 'unconfirmed', asked);
  const isCommit = isShell(name) && mayCommit(asString(input.command) ?? '');
  return [
    { kind: 'tool_call', call_id: callId, name, args: call.input ?? null },
    result,
    ...edits,
    ...(isShell(name) ? hereDocumentEdits({ written: hereDocumentChanges(input, cwd) }, result) : []),
    ...(isCommit ? reportedCommits(callId, result.output) : []),
    ...(name === 'question' ? choicesOf(input, details) : []),
  ];
}

const isShell = (name: string): boolean => name === 'bash' || name === 'shell';

function outcomeOf(name: string, status: Json | undefined, details: JsonObject): boolean | null {
  // `invalid` stands in for a call that named no tool or had bad arguments, and it completes.
  if (status === 'error' || name === 'invalid') return false;
  if (status !== 'completed' || details.status === 'running') return null;
  // A command that was killed has `null`.
  return !isShell(name) || details.exit === undefined || details.exit === 0;
}

function resultParts({ output, error, content, attachments }: JsonObject): Part[] {
  const text = asString(error) ?? asString(asObject(error).message) ?? asString(output);
  return [
    ...(text === null ? [] : [textPart(text)]),
    ...sortParts(asArray(content)).content,
    ...fileParts(attachments),
  ];
}

function feedbackOf(error: Json | undefined): string | null {
  const { type, message } = asObject(error);
  const text = asString(error) ?? asString(message) ?? '';
  if (type === 'permission.rejected') return REFUSAL_BY_RULE.test(text) ? null : text || null;
  const bare = text.startsWith('Error: ') ? text.slice('Error: '.length) : text;
  return bare.startsWith(REFUSAL_WITH_FEEDBACK) ? bare.slice(REFUSAL_WITH_FEEDBACK.length) || null : null;
}

function choicesOf(input: JsonObject, details: JsonObject): EventBody<'user_choice'>[] {
  return asArray(input.questions).flatMap((each, index) => {
    const { question, options } = asObject(each);
    const answers = asArray(asArray(details.answers)[index]).flatMap((answer) => asName(answer) ?? []);
    const labels = asArray(options).flatMap((option) => asString(asObject(option).label) ?? []);
    return answers.length > 0 ? [userChoice(asString(question) ?? '', labels, answers)] : [];
  });
}
