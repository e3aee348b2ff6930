// The parts of a response that both views need.
import { asArray, asName, asObject, asString, fileEdits, UNKNOWN_DIFF, userChoice } from '@memscribe/adapter-kit';
import type { EventBody, Json, JsonObject } from '@memscribe/core';

export const INVOCATION = 'toolInvocationSerialized';
export const QUESTIONS = 'questionCarousel';
export const EDIT_PARTS: ReadonlySet<unknown> = new Set(['textEditGroup', 'notebookEditGroup', 'workspaceEdit']);

export function pathOf(uri: Json | undefined): string | null {
  const { fsPath, path } = asObject(uri);
  // Without `fsPath`, a drive stands behind a slash.
  return asName(fsPath) ?? asName(path)?.replace(/^\/(?=[A-Za-z]:)/, '') ?? null;
}

/** The edits that the editor was given. They hold only new text, so there is no diff, and a new file looks like any. */
export function editsShown(part: JsonObject): EventBody<'file_edit'>[] {
  if (part.kind === 'workspaceEdit') return asArray(part.edits).map(asObject).flatMap(fileOperation);
  const path = pathOf(part.uri);
  if (!EDIT_PARTS.has(part.kind) || path === null || asArray(part.edits).flat().length === 0) return [];
  const change = { path, old_path: null, op: null, diff: UNKNOWN_DIFF };
  return fileEdits(null, part.done === false ? 'unconfirmed' : 'applied', [change]);
}

function fileOperation({ oldResource, newResource }: JsonObject): EventBody<'file_edit'>[] {
  const [from, to] = [pathOf(oldResource), pathOf(newResource)];
  const path = to ?? from;
  const op = from === null ? 'create' : to === null ? 'delete' : 'rename';
  if (path === null) return [];
  return fileEdits(null, 'applied', [{ path, old_path: op === 'rename' ? from : null, op, diff: UNKNOWN_DIFF }]);
}

/** Whether the panel shows that a call was denied or skipped, or has failed. */
export function hasFailed({ isConfirmed, resultDetails, toolSpecificData }: JsonObject): boolean {
  const { type } = asObject(isConfirmed);
  const { exitCode } = asObject(asObject(toolSpecificData).terminalCommandState);
  const isRefused = isConfirmed === false || type === 0 || type === 5;
  return isRefused || asObject(resultDetails).isError === true || (typeof exitCode === 'number' && exitCode !== 0);
}

export function readChoices({ questions, data, autoReply }: JsonObject): EventBody[] {
  const byId = new Map(Object.entries(autoReply === true ? {} : asObject(data)));
  return asArray(questions)
    .map(asObject)
    .flatMap(({ id, title, message, options }) => {
      const offered = asArray(options).map(asObject);
      const labels = new Map(offered.map(({ value, label }) => [value, asString(label) ?? '']));
      const answer = byId.get(asString(id) ?? '');
      const { selectedValue, selectedValues, freeformValue } = asObject(answer);
      const given = [answer, selectedValue, ...asArray(selectedValues), freeformValue].flatMap(
        (each) => asName(each) ?? [],
      );
      const text = asName(message) ?? asName(asObject(message).value) ?? asString(title) ?? '';
      const answers = given.map((value) => labels.get(value) ?? value);
      return given.length > 0 ? [userChoice(text, [...labels.values()], answers)] : [];
    });
}

/** Reasoning is a string, or the pieces of one. */
export function joined(value: Json | undefined): string {
  return [value]
    .flat()
    .map((piece) => asString(piece) ?? '')
    .join('');
}
