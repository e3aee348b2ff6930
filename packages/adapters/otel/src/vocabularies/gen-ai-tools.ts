// `execute_tool` spans. The conventions know no edits, so those follow the names of Copilot's tools.
import {
  asEmbeddedJson,
  asName,
  asObject,
  asString,
  COPILOT_CHAT_COMMAND_FAILED,
  COPILOT_CHAT_EDITED_LIST,
  COPILOT_CHAT_EDITED_WITH_LINT,
  copilotChatEdits,
  fileEdits,
  fileName,
  hereDocumentChanges,
  hereDocumentEdits,
  mayCommit,
  metadata,
  promptTreeText,
  reportedCommits,
  textPart,
  toolResult,
} from '@memscribe/adapter-kit';
import type { EventBody, Json } from '@memscribe/core';
import type { Item } from '../item.ts';
import { callAndResult } from './vocabulary.ts';

/** What `insert_edit_into_file` calls, under its own call id. */
const INNER_EDIT = 'vscode_editFile_internal';
const TERMINALS = ['run_in_terminal', 'run_command_in_terminal'];
const CREATED = /^File created at (.{1,1000})$/;

export function hasFailed({ unit, attributes }: Item): boolean {
  const { code } = asObject(unit.status);
  return code === 2 || code === 'STATUS_CODE_ERROR' || asName(attributes['error.type']) !== null;
}

export function readToolSpan(item: Item): EventBody[] {
  const { attributes, unit } = item;
  const name = asString(attributes['gen_ai.tool.name']) ?? '';
  if (name === INNER_EDIT) return [metadata(INNER_EDIT)];
  const callId = asName(attributes['gen_ai.tool.call.id']);
  const args = asEmbeddedJson(attributes['gen_ai.tool.call.arguments']);
  const output = outputOf(attributes['gen_ai.tool.call.result']);
  const command = TERMINALS.includes(name) ? (asString(asObject(args).command) ?? '') : null;

  const hasError = hasFailed(item);
  // In VS Code an edit that fails is a span without an error, and only its result tells.
  const isInVsCode = attributes['copilot_chat.chat_session_id'] !== undefined && name !== 'edit_notebook_file';
  const edited = isInVsCode && output !== null ? editedFiles(output) : null;
  const edits = copilotChatEdits(name, asObject(args), null).flatMap((edit) => {
    const isFailed = hasError || edited?.has(fileName(edit.path)) === false;
    return fileEdits(callId, isFailed ? 'failed' : isInVsCode && !edited ? 'unconfirmed' : 'applied', [edit]);
  });
  const hasExited = command !== null && COPILOT_CHAT_COMMAND_FAILED.test(output ?? '');
  const ok = !hasError && !hasExited && edits.every((edit) => edit.status !== 'failed');
  const text = output ?? asString(asObject(unit.status).message) ?? '';
  const written = command === null ? [] : hereDocumentChanges(asObject(args), null);
  return [
    ...callAndResult(name, args, toolResult(callId, ok, [textPart(text)])),
    ...edits,
    ...hereDocumentEdits({ written }, { call_id: callId, ok }),
    ...(mayCommit(command ?? '') ? reportedCommits(callId, text) : []),
  ];
}

function outputOf(result: Json | undefined): string | null {
  if (typeof result !== 'string') return result === undefined || result === null ? null : JSON.stringify(result);
  const tree = result.startsWith('{"node":') ? asObject(asEmbeddedJson(result)).node : undefined;
  return tree === undefined ? result : promptTreeText(tree);
}

/** By name alone, since a result may spell the folder otherwise than the call did. */
function editedFiles(output: string): Set<string> {
  const names = new Set<string>();
  let isInList = false;
  for (const line of output.split('\n')) {
    const named = (COPILOT_CHAT_EDITED_WITH_LINT.exec(line) ?? CREATED.exec(line))?.[1];
    isInList &&= /^(?:[/\\]|[A-Za-z]:[/\\]|[a-z-]{1,30}:\/\/|$)/.test(line);
    const path = named ?? (isInList ? line : null);
    if (path !== null) names.add(fileName(path));
    isInList ||= line === COPILOT_CHAT_EDITED_LIST;
  }
  return names;
}
