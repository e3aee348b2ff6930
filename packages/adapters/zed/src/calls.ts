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
  type ShellCall,
  textOf,
  toolResult,
  userChoice,
} from '@memscribe/adapter-kit';
import type { EventBody, Json, JsonObject, OpenCall } from '@memscribe/core';
import { placed, plannedEdits, settleEdits } from './edits.ts';
import { itemPart } from './parts.ts';
import type { Context } from './state.ts';

/** A message's calls, each with its result, and then the results of an earlier message's calls. */
export function readCalls(uses: readonly JsonObject[], results: readonly JsonObject[], context: Context): EventBody[] {
  const { variant } = context.state.session;
  const isAnsweredLater = variant === 'zed/0.1.0' || variant === 'zed/unversioned';
  const unread = new Map(results.map((result) => [asString(result.tool_use_id), result]));
  const bodies = uses.flatMap((use): EventBody[] => {
    const [id, name, args] = [asString(use.id), asString(use.name) ?? '', argumentsOf(use)];
    const event: EventBody = { kind: 'tool_call', call_id: id, name, args };
    const call = openCall(name, asObject(args), context);
    const result = unread.get(id);
    unread.delete(id);
    if (result) return [event, ...readResult(result, call)];
    if (id === null || !isAnsweredLater) return [event, ...fileEdits(id, 'unconfirmed', call.edits ?? [])];
    context.calls.set(id, call);
    return [event];
  });
  const late = [...unread].flatMap(([id, result]) => {
    const call = context.calls.get(id ?? '');
    context.calls.delete(id ?? '');
    return readResult(result, call);
  });
  return [...bodies, ...late];
}

/** Newer builds wrap the arguments, without a new version. */
function argumentsOf({ input = null }: JsonObject): Json {
  const { type, value, ...others } = asObject(input);
  const isWrapped = (type === 'json' || type === 'text') && value !== undefined && Object.keys(others).length === 0;
  return isWrapped ? value : input;
}

function openCall(name: string, args: JsonObject, { state }: Context): OpenCall {
  const call: ShellCall = { name, edits: plannedEdits(name, args, state.roots) };
  if (name === 'terminal' || name === 'bash') {
    call.mayCommit = mayCommit(asString(args.command) ?? '');
    call.written = hereDocumentChanges(args, placed(asName(args.cd) ?? '.', state.roots));
  }
  if (name === 'ask_user') {
    const options = asArray(args.options).flatMap((option) => asString(option) ?? []);
    call.questions = [{ id: null, text: asString(args.question) ?? '', options }];
  }
  return call;
}

function readResult({ tool_use_id, is_error, content, output }: JsonObject, call: OpenCall | undefined): EventBody[] {
  const id = asString(tool_use_id);
  const parts = (Array.isArray(content) ? content : content ? [content] : []).map(itemPart);
  const text = textOf(parts);
  const report = asObject(output);
  const isCommand = call?.mayCommit !== undefined;
  const isEditError = Boolean(call?.edits?.length) && typeof report.error === 'string';
  const ok = is_error !== true && !isEditError && !(isCommand && hasFailed(text));
  const answer = ok ? asName(report.selected) : null;
  return [
    toolResult(id, ok, parts),
    ...settleEdits(id, call?.edits ?? [], ok, report),
    ...hereDocumentEdits(call, { call_id: id, ok }),
    ...(call?.mayCommit ? reportedCommits(id, text) : []),
    ...(answer === null ? [] : (call?.questions ?? []).map((asked) => userChoice(asked.text, asked.options, [answer]))),
  ];
}

const STOPPED = ['Command failed', 'Command terminated', 'The user stopped this command'];

/** Zed calls a command's result no error, however it ended. What a command printed begins with a fence. */
function hasFailed(text: string): boolean {
  return (
    STOPPED.some((start) => text.startsWith(start)) ||
    (text.startsWith('Command "') && / (?:failed with exit code|timed out)/.test(text))
  );
}
