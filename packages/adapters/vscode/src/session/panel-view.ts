// A response as the panel showed it. It is all there is of a subagent, a cancelled request, or a chat without tools.
import {
  asName,
  asObject,
  asString,
  assistantTurn,
  hereDocumentChanges,
  hereDocumentEdits,
  mayCommit,
  otherPart,
  reportedCommits,
  textPart,
  toolResult,
} from '@memscribe/adapter-kit';
import type { EventBody, JsonObject, Part } from '@memscribe/core';
import { DISPLAY_PARTS } from '../bookkeeping.ts';
import { EDIT_PARTS, editsShown, hasFailed, INVOCATION, joined, pathOf, QUESTIONS, readChoices } from './parts.ts';

/** Bare fences stand around each edit. */
const FENCE = /^`{3,20}$/;

export function readPanel(response: readonly JsonObject[], model: string | null): EventBody[] {
  const groups: EventBody[][] = [];
  let said: Part[] = [];
  const endTurn = (): void => {
    if (said.length > 0) groups.push([assistantTurn(said, model)]);
    said = [];
  };
  for (const part of response) {
    const actions = actionsOf(part);
    if (actions === null) say(said, part);
    else if (actions.length > 0) {
      endTurn();
      groups.push(actions);
    }
  }
  endTurn();
  return groups.flat();
}

function actionsOf(part: JsonObject): EventBody[] | null {
  if (part.kind === INVOCATION) return readInvocation(part);
  if (part.kind === QUESTIONS) return readChoices(part);
  if (EDIT_PARTS.has(part.kind)) return editsShown(part);
  return DISPLAY_PARTS.has(part.kind) ? [] : null;
}

function say(said: Part[], part: JsonObject): void {
  const text = wordsOf(part);
  const last = said.at(-1);
  if (part.kind === 'thinking') said.push({ type: 'thinking', text: joined(part.value) });
  else if (text === null) said.push(otherPart(part));
  else if (FENCE.test(text.trim())) return;
  else if (last?.type === 'text') last.text += text;
  else said.push(textPart(text));
}

/** A reference to a file or a symbol stands in the middle of a sentence. */
function wordsOf({ kind, value, content, name, inlineReference }: JsonObject): string | null {
  if (kind === undefined) return asString(value);
  if (kind === 'markdownContent' || kind === 'markdownVuln') return asString(asObject(content).value);
  if (kind !== 'inlineReference') return null;
  const target = asObject(inlineReference);
  return (
    asName(name ?? target.name) ??
    pathOf(target.uri ?? target)
      ?.split(/[\\/]/)
      .at(-1) ??
    null
  );
}

/** The panel has a call's arguments only for a command. */
function readInvocation(part: JsonObject): EventBody[] {
  const name = asString(part.toolId) ?? '';
  // A step of another call.
  if (name === 'vscode_editFile_internal') return [];
  const callId = asName(part.toolCallId);
  const details = asObject(part.toolSpecificData);
  const command = asString(asObject(details.commandLine).original ?? details.command);
  const output = asString(asObject(details.terminalCommandOutput).text ?? details.result) ?? '';
  const ok = hasFailed(part) ? false : part.isComplete === true || null;
  return [
    { kind: 'tool_call', call_id: callId, name, args: command === null ? null : { command } },
    toolResult(callId, ok, [textPart(output)]),
    ...hereDocumentEdits({ written: hereDocumentChanges({ command }, null) }, { call_id: callId, ok }),
    ...(mayCommit(command ?? '') ? reportedCommits(callId, output) : []),
  ];
}
