import {
  asArray,
  asCount,
  asName,
  asObject,
  asString,
  diffFiles,
  diffHunks,
  type Hunk,
  replacementHunk,
  resolvePath,
  signedHunk,
  UNKNOWN_DIFF,
} from '@memscribe/adapter-kit';
import type { Diff, FileChange, Json, JsonObject } from '@memscribe/core';

/** The change that a call asks for, as far as its input shows. `null` for a tool that edits nothing. */
export function proposedEdit(tool: string, input: JsonObject, cwd: string | null): FileChange | null {
  const path = asName(tool === 'NotebookEdit' ? input.notebook_path : input.file_path);
  if (path === null) return null;
  const change = (op: FileChange['op'], diff: Diff): FileChange => ({
    path: resolvePath(cwd, path),
    old_path: null,
    op,
    diff,
  });
  switch (tool) {
    case 'Edit':
    case 'MultiEdit': {
      const edits = (tool === 'Edit' ? [input] : asArray(input.edits)).map(asObject);
      const hunks = edits.map((edit) =>
        replacementHunk(asString(edit.old_string) ?? '', asString(edit.new_string) ?? ''),
      );
      const diff = diffHunks(hunks);
      // The input does not say how many places `replace_all` finds.
      const isCounted = !edits.some((edit) => edit.replace_all === true);
      return change(
        edits[0]?.old_string === '' ? 'create' : 'modify',
        isCounted ? diff : { ...UNKNOWN_DIFF, unified: diff.unified },
      );
    }
    case 'Write':
      // Only the result tells whether the file was there.
      return change(null, diffFiles('', asString(input.content) ?? ''));
    case 'NotebookEdit':
      // The input holds a cell's new source, and not the lines of the notebook's file.
      return change('modify', UNKNOWN_DIFF);
    default:
      return null;
  }
}

/** The same from a result's details, for a call that the log has not shown. */
export function editInDetails(details: JsonObject, cwd: string | null): FileChange | null {
  if (details.structuredPatch === undefined) return null;
  const {
    filePath: file_path = null,
    content = null,
    oldString: old_string = null,
    newString: new_string = null,
  } = details;
  return proposedEdit(content === null ? 'Edit' : 'Write', { file_path, content, old_string, new_string }, cwd);
}

/** The change as the result reports it. A subagent's result often has no `details`; then the input has to do. */
export function appliedEdit(proposed: FileChange, details: JsonObject, isNewFile: boolean): FileChange {
  const isWrite = proposed.op === null;
  if (isWrite && isNewFile) {
    // The person may have changed the content before accepting it.
    const isModified = details.userModified === true && typeof details.content === 'string';
    return {
      ...proposed,
      op: 'create',
      diff: isModified ? diffFiles('', asString(details.content) ?? '') : proposed.diff,
    };
  }
  return {
    ...proposed,
    op: proposed.op ?? 'modify',
    diff: reportedDiff(details) ?? (isWrite ? UNKNOWN_DIFF : proposed.diff),
  };
}

function reportedDiff(details: JsonObject): Diff | null {
  const hunks = asArray(details.structuredPatch).map(patchHunk);
  if (hunks.length === 0) {
    const files = notebookFiles(details) ?? replayed(details);
    return files && diffFiles(...files);
  }
  const files = replayed(details);
  return diffHunks(files?.some((file) => file.includes('\t')) ? withTabs(hunks, files) : hunks);
}

/** `structuredPatch` shows each leading tab as two spaces. The files before and after have the true lines. */
function withTabs(hunks: readonly Hunk[], [before, after]: Files): Hunk[] {
  const restoreBefore = lineRestorer(before);
  const restoreAfter = lineRestorer(after);
  return hunks.map((hunk) => {
    const [oldAbove = 0, newAbove = 0] = hunk.linesAbove ?? [];
    const restored = { before: restoreBefore(hunk.before, oldAbove), after: restoreAfter(hunk.after, newAbove) };
    return restored.before && restored.after ? { ...hunk, before: restored.before, after: restored.after } : hunk;
  });
}

/** Gives the file's own indentation to lines, asked for in file order; `null` if they are not the file's. */
function lineRestorer(file: string): (shown: readonly string[], linesAbove: number) => string[] | null {
  let line = 0;
  let start = 0;
  const nextLine = (): string => {
    const from = start;
    start = file.indexOf('\n', from) + 1 || file.length;
    line++;
    return file.slice(from, start);
  };
  return (shown, linesAbove) => {
    while (line < linesAbove && start < file.length) nextLine();
    const restored: string[] = [];
    for (const text of shown) {
      const own = nextLine();
      const body = text.trimStart();
      if (body.split('\n', 1)[0]?.trimEnd() !== own.trim()) return null;
      restored.push((INDENTATION.exec(own)?.[0] ?? '') + body);
    }
    return restored;
  };
}

const INDENTATION = /^[ \t]*/;

function patchHunk(hunk: Json): Hunk {
  const { lines, oldStart, newStart } = asObject(hunk);
  return signedHunk(
    asArray(lines).map((line) => asString(line) ?? ''),
    [asCount(oldStart) ?? 1, asCount(newStart) ?? 1],
  );
}

type Files = [before: string, after: string];

function notebookFiles({ original_file: before, updated_file: after }: JsonObject): Files | null {
  return typeof before === 'string' && typeof after === 'string' && after !== '' ? [before, after] : null;
}

function replayed(details: JsonObject): Files | null {
  const before = asString(details.originalFile) ?? asString(details.originalFileContents);
  if (before === null) return null;
  if (typeof details.content === 'string') return [before, details.content];
  const single = {
    old_string: details.oldString ?? null,
    new_string: details.newString ?? null,
    replace_all: details.replaceAll ?? null,
  };
  let after: string | null = before;
  for (const edit of details.edits === undefined ? [single] : asArray(details.edits)) {
    after = replace(after, asObject(edit));
    if (after === null) return null;
  }
  return [before, after];
}

/** A replacement that would grow a file by more than this is left to `structuredPatch`. */
const MOST_GROWTH = 16_000_000;

function replace(
  file: string,
  { old_string: oldText, new_string: newText, replace_all: all }: JsonObject,
): string | null {
  if (typeof oldText !== 'string' || typeof newText !== 'string') return null;
  if (oldText === '') return file === '' ? newText : null;
  // Deleting text also deletes the line end that follows it.
  const target = newText === '' && !oldText.endsWith('\n') && file.includes(`${oldText}\n`) ? `${oldText}\n` : oldText;
  const start = file.indexOf(target);
  if (start < 0) return null;
  if (all !== true) return file.slice(0, start) + newText + file.slice(start + target.length);
  const pieces = file.split(target);
  return file.length + pieces.length * newText.length > MOST_GROWTH ? null : pieces.join(newText);
}
