// A response as the model saw it: rounds of words and calls, with their arguments and results.
import {
  asArray,
  asEmbeddedJson,
  asName,
  asObject,
  asString,
  assistantTurn,
  copilotChatEdits,
  hereDocumentChanges,
  hereDocumentEdits,
  mayCommit,
  reportedCommits,
  textPart,
  toolResult,
} from '@memscribe/adapter-kit';
import type { EventBody, Json, JsonObject, Part } from '@memscribe/core';
import { hasFailed, INVOCATION, joined, QUESTIONS, readChoices } from './parts.ts';
import { hasFailureText, judgeEdits, resultParts } from './results.ts';
import { settleEdits } from './settle.ts';

interface Setting {
  results: ReadonlyMap<string, Json>;
  /** Parts of the panel, by the id of their call. Older versions give them ids of their own, which match none. */
  invocations: ReadonlyMap<unknown, JsonObject>;
  questions: Map<unknown, JsonObject>;
  cwd: string | null;
}

export function readRounds(
  { toolCallRounds, toolCallResults }: JsonObject,
  panel: readonly JsonObject[],
  model: string | null,
  cwd: string | null,
): EventBody[] {
  const ofKind = (kind: string): JsonObject[] => panel.filter((part) => part.kind === kind);
  const setting = {
    results: new Map(Object.entries(asObject(toolCallResults))),
    invocations: new Map(ofKind(INVOCATION).map((part) => [part.toolCallId, part])),
    questions: new Map(ofKind(QUESTIONS).map((part) => [part.resolveId ?? part, part])),
    cwd,
  };
  const bodies = asArray(toolCallRounds)
    .map(asObject)
    .flatMap((round) => [
      ...readWords(round, model),
      ...asArray(round.toolCalls).flatMap((call) => readCall(asObject(call), setting)),
    ]);
  return [...settleEdits(bodies, panel), ...[...setting.questions.values()].flatMap(readChoices)];
}

function readWords({ response, thinking }: JsonObject, model: string | null): EventBody[] {
  const parts: Part[] = [{ type: 'thinking', text: joined(asObject(thinking).text) }, textPart(joined(response))];
  const said = parts.filter((part) => 'text' in part && part.text !== '');
  return said.length > 0 ? [assistantTurn(said, model)] : [];
}

function readCall(call: JsonObject, { results, invocations, questions, cwd }: Setting): EventBody[] {
  // The panel and the transcript know a call without this suffix.
  const callId = asName(asString(call.id)?.split('__vscode-')[0]);
  const name = asString(call.name) ?? '';
  const args = asEmbeddedJson(call.arguments);
  const stored = results.get(asString(call.id) ?? '');
  const result = toolResult(callId, true, resultParts(stored));
  const hasError = hasFailed(invocations.get(callId) ?? {}) || hasFailureText(name, result.output);
  const edits = judgeEdits(callId, copilotChatEdits(name, asObject(args), cwd), result.output, hasError);
  result.ok = !hasError && edits.every((edit) => edit.status !== 'failed');
  const choices = readChoices(questions.get(callId) ?? {});
  questions.delete(callId);
  const isCommitting = name === 'run_in_terminal' && mayCommit(asString(asObject(args).command) ?? '');
  const written = name === 'run_in_terminal' ? hereDocumentChanges(asObject(args), null) : [];
  return [
    { kind: 'tool_call', call_id: callId, name, args },
    ...choices,
    ...(stored === undefined ? [] : [result, ...hereDocumentEdits({ written }, result)]),
    ...edits,
    ...(isCommitting ? reportedCommits(callId, result.output) : []),
  ];
}
