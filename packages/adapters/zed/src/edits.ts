import {
  asArray,
  asName,
  asObject,
  asString,
  diffFiles,
  diffHunks,
  fileEdits,
  replacementHunk,
  resolvePath,
  UNKNOWN_DIFF,
  unifiedHunks,
} from '@memscribe/adapter-kit';
import type { Diff, EventBody, FileChange, Json, JsonObject } from '@memscribe/core';

/** What a call asks for. Its result mostly tells more. */
export function plannedEdits(name: string, args: JsonObject, roots: readonly string[]): FileChange[] {
  const change = (target: Json | undefined, op: FileChange['op'], diff: Diff, source?: Json): FileChange[] => {
    const [path, from] = [asName(target), asName(source)];
    return path === null ? [] : [{ path: placed(path, roots), old_path: from && placed(from, roots), op, diff }];
  };
  switch (name.replaceAll('-', '_')) {
    case 'edit_file':
    case 'streaming_edit_file':
    case 'find_replace_file':
      return change(args.path, opOf(args), replacementsDiff(args));
    case 'write_file':
      return change(args.path, null, UNKNOWN_DIFF);
    case 'create_file':
      return change(args.path, 'create', diffFiles('', asString(args.contents) ?? ''));
    case 'delete_path':
      return change(args.path, 'delete', { ...UNKNOWN_DIFF, added_lines: 0 });
    case 'move_path':
      return change(args.destination_path, 'rename', diffHunks([]), args.source_path);
    case 'copy_path':
      return change(args.destination_path, 'create', UNKNOWN_DIFF);
    default:
      return [];
  }
}

/** `output` is the result's own. That of an edit has the whole file, before and after. */
export function settleEdits(
  id: string | null,
  edits: readonly FileChange[],
  ok: boolean,
  output: JsonObject,
): EventBody[] {
  const { old_text, new_text, diff } = output;
  return edits.flatMap((edit) => {
    // An edit that fails midway leaves what it has changed so far, and reports that.
    if (!ok && asName(diff))
      return fileEdits(id, 'applied', [{ ...edit, diff: diffHunks(unifiedHunks(String(diff))) }]);
    if (!ok) return fileEdits(id, 'failed', [edit]);
    if (typeof old_text !== 'string' || typeof new_text !== 'string') return fileEdits(id, 'applied', [edit]);
    const op = edit.op ?? (old_text === '' ? 'create' : 'modify');
    if (op === 'modify' && old_text === new_text) return [];
    return fileEdits(id, 'applied', [{ ...edit, op, diff: diffFiles(old_text, new_text) }]);
  });
}

function opOf({ mode, create_or_overwrite }: JsonObject): FileChange['op'] {
  if (mode === 'write' || create_or_overwrite === true) return null;
  return mode === 'create' ? 'create' : 'modify';
}

function replacementsDiff(args: JsonObject): Diff {
  const hunks = [args, ...asArray(args.edits).map(asObject)].flatMap((edit) => {
    const before = asString(edit.old_text ?? edit.old_string ?? edit.find);
    const after = asString(edit.new_text ?? edit.new_string ?? edit.replace);
    return before === null || after === null ? [] : replacementHunk(before, after);
  });
  return hunks.length > 0 ? diffHunks(hunks) : UNKNOWN_DIFF;
}

/** More folders than any project has. */
const MOST_ROOTS = 100;

/** A path begins with the name of one of the project's folders, or is within its only one. */
export function placed(path: string, roots: readonly string[]): string {
  const [first = ''] = path.split(/[\\/]/, 1);
  const isNamed = (root: string): boolean =>
    first !== '' && (root.endsWith(`/${first}`) || root.endsWith(`\\${first}`));
  const root = roots.slice(0, MOST_ROOTS).find(isNamed);
  if (root !== undefined) return resolvePath(root, `./${path.slice(first.length + 1)}`);
  return resolvePath(roots.length === 1 ? (roots[0] ?? null) : null, path);
}
