// A bubble's `toolFormerData`, which is a call and its result in one.
import {
  asArray,
  asCount,
  asEmbeddedJson,
  asName,
  asObject,
  asString,
  diffFiles,
  diffHunks,
  fileEdits,
  type Hunk,
  hereDocumentEdits,
  reportedCommits,
  signedHunk,
  textPart,
  toolResult,
  UNKNOWN_DIFF,
} from '@memscribe/adapter-kit';
import type { EventBody, FileChange, Json, JsonObject } from '@memscribe/core';
import { pathIn, proposedEdits, runsCommit, withDiff, withoutReport, writtenFiles } from '../edits.ts';
import { choices } from './questions.ts';

export function toolEvents(record: JsonObject, cwd: string | null): EventBody[] {
  const call = asObject(asObject(record.value).toolFormerData);
  const name = asName(call.name) ?? asCount(call.tool)?.toString();
  if (name === undefined) return [];
  const id = asName(call.toolCallId);
  // `rawArgs` is what the model wrote and `params` what Cursor made of it. Either may be empty.
  const [written, params] = [asEmbeddedJson(call.rawArgs), asObject(asEmbeddedJson(call.params))];
  const input = { ...(typeof written === 'string' && { patch: written }), ...params, ...asObject(written) };
  const args = asName(written) ?? (Object.keys(asObject(written)).length > 0 ? written : params);
  const result = asObject(asEmbeddedJson(call.result));
  const ok = outcome(call, result);
  const output = outputOf(call, result);

  const proposed = proposedEdits(name, input, cwd);
  const isApplied = ok === true && record.review !== 'rejected';
  const status = isApplied ? 'applied' : ok === null ? 'unconfirmed' : 'failed';
  const reported = reportedEdit(record, result, proposed, pathIn(input, cwd));
  const changes = reported ? [reported] : isApplied ? proposed.map(withoutReport) : proposed;
  return [
    { kind: 'tool_call', call_id: id, name, args },
    ...(ok === null && output === '' ? [] : [toolResult(id, ok, [textPart(output)])]),
    ...fileEdits(id, status, changes),
    ...hereDocumentEdits({ written: writtenFiles(name, input) }, { call_id: id, ok }),
    ...(runsCommit(name, input) ? reportedCommits(id, output) : []),
    ...(name === 'ask_question' ? choices(input, result) : []),
  ];
}

/** `null` while it runs. A call that was refused, or a command that failed, is still `completed`. */
function outcome(call: JsonObject, result: JsonObject): boolean | null {
  const isRefused = [call.userDecision, asObject(call.additionalData).status].includes('rejected') || result.rejected;
  const hasFailed = call.status === 'error' || call.status === 'cancelled' || result.applyFailed || result.error;
  if (isRefused || hasFailed) return false;
  if (call.status !== 'completed' || result.isRunningInBackground === true) return null;
  return (result.exitCodeV2 ?? result.exitCode ?? 0) === 0;
}

function outputOf(call: JsonObject, result: JsonObject): string {
  const whole = call.error || call.result || '';
  const text = asString(result.output) ?? asString(result.resultForModel) ?? asString(result.contents);
  return (call.error ? null : text) ?? asString(whole) ?? JSON.stringify(whole);
}

/** The change of one file as Cursor itself saw it: the file before and after, or else the chunks of its diff. */
function reportedEdit(
  { before, after }: JsonObject,
  result: JsonObject,
  proposed: readonly FileChange[],
  path: string | null,
): FileChange | null {
  // Early rows give a tool only by its number. That it edits shows in its result.
  const change = proposed[0] ?? (path === null ? null : { path, old_path: null, op: null, diff: UNKNOWN_DIFF });
  if (!change || proposed.length > 1) return null;
  if (typeof before === 'string' && typeof after === 'string')
    return withDiff(change, diffFiles(before, after), before !== '');
  const hunks = asArray(asObject(result.diff).chunks).map(chunkHunk);
  const hadLines = hunks.some((hunk) => hunk.before.some((line) => line !== ''));
  return hunks.length > 0 ? withDiff(change, diffHunks(hunks), hadLines) : null;
}

/** Each line has a space between its sign and its text. */
function chunkHunk(chunk: Json): Hunk {
  const { diffString, oldStart, newStart } = asObject(chunk);
  const signed = signedLines(asString(diffString) ?? '').map((line) => line.charAt(0) + line.slice(2));
  const [before, after] = [asCount(oldStart), asCount(newStart)];
  return signedHunk(signed, before === null || after === null ? undefined : [before, after]);
}

const signedLines = (text: string): string[] => text.split('\n').filter((line) => line !== '');
