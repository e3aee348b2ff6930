// Events that tell how a command or a patch ended. For a call that a script made, they are the only trace.
import {
  asName,
  asObject,
  asString,
  diffFiles,
  fileEdits,
  hereDocumentChanges,
  hereDocumentEdits,
  mayCommit,
  pathOfUri,
  reportedCommits,
  reportedDiff,
  reportedHunks,
  resolvePath,
  textPart,
  toolResult,
  UNKNOWN_DIFF,
} from '@memscribe/adapter-kit';
import type { EventBody, FileChange, JsonObject, OpenCall } from '@memscribe/core';
import { commandText, SCRIPT_TOOL } from './calls.ts';
import { contentParts } from './parts.ts';
import type { Context } from './state.ts';

const isNested = (callId: string | null): boolean => callId?.startsWith('exec-') === true;

/** Gives nothing for a direct call, whose own output says the same. */
export function readCommandEnd(item: JsonObject): EventBody[] {
  const callId = asName(item.call_id ?? item.id);
  if (!isNested(callId)) return [];
  const output = asString(item.aggregated_output) ?? '';
  const result = toolResult(callId, item.exit_code === 0, [textPart(output)]);
  const folder = asName(item.cwd);
  const cwd = folder?.startsWith('file:') ? pathOfUri(folder) : folder;
  return [
    {
      kind: 'tool_call',
      call_id: callId,
      name: 'exec_command',
      args: { command: item.command ?? null, cwd: item.cwd ?? null },
    },
    result,
    ...hereDocumentEdits({ written: hereDocumentChanges({ command: item.command ?? null }, cwd) }, result),
    ...(mayCommit(commandText(item.command)) ? reportedCommits(callId, output) : []),
  ];
}

/** Gives nothing for a direct call either. */
export function readMcpCallEnd({
  id,
  server,
  tool,
  arguments: args = null,
  status,
  result,
  error,
}: JsonObject): EventBody[] {
  const callId = asName(id);
  if (!isNested(callId)) return [];
  return [
    { kind: 'tool_call', call_id: callId, name: `mcp__${asString(server)}__${asString(tool)}`, args },
    toolResult(callId, status === 'completed', contentParts(asObject(result).content ?? asObject(error).message)),
  ];
}

/** Its diffs are of the real file, so they take the place of the call's patch text. */
export function readPatchEnd(item: JsonObject, { calls, cwd, state }: Context): EventBody[] {
  const callId = asName(item.call_id ?? item.id);
  const changes = Object.entries(asObject(item.changes))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([path, change]) => changeOf(resolvePath(cwd, path), asObject(change), cwd));
  if (changes.length === 0 || state.thread.settledPatches.has(callId ?? '')) return [];
  const isApplied = item.status === undefined ? item.success === true : item.status === 'completed';
  const edits = fileEdits(callId, isApplied ? 'applied' : 'failed', changes);

  const direct = calls.get(callId ?? '');
  if (direct) direct.edits = [];
  if (!isNested(callId)) return edits;
  settleScripts(
    state.thread.patchingScripts.map((id) => calls.get(id)),
    changes,
  );
  return [
    { kind: 'tool_call', call_id: callId, name: 'apply_patch', args: { paths: changes.map((change) => change.path) } },
    toolResult(callId, isApplied, [textPart((asString(item.stdout) ?? '') + (asString(item.stderr) ?? ''))]),
    ...edits,
  ];
}

/** No id ties a nested patch to its script, so the first edit of each path in a running script is taken for it. */
function settleScripts(scripts: readonly (OpenCall | undefined)[], changes: readonly FileChange[]): void {
  const paths = new Set(changes.map((change) => change.path));
  for (const call of scripts) {
    if (call?.name === SCRIPT_TOOL) call.edits = call.edits?.filter((edit) => !paths.delete(edit.path)) ?? [];
  }
}

function changeOf(path: string, change: JsonObject, cwd: string | null): FileChange {
  const content = asString(change.content);
  if (change.type === 'add')
    return { path, old_path: null, op: 'create', diff: content === null ? UNKNOWN_DIFF : diffFiles('', content) };
  if (change.type === 'delete')
    return { path, old_path: null, op: 'delete', diff: content === null ? UNKNOWN_DIFF : diffFiles(content, '') };
  const unified = asString(change.unified_diff);
  const movedTo = asName(change.move_path);
  const diff = unified === null ? UNKNOWN_DIFF : reportedDiff(reportedHunks(unified));
  if (movedTo !== null) return { path: resolvePath(cwd, movedTo), old_path: path, op: 'rename', diff };
  return { path, old_path: null, op: change.type === 'update' ? 'modify' : null, diff };
}
