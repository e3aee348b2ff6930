import {
  asArray,
  asName,
  asObject,
  asString,
  blockPart,
  contentParts,
  diffFiles,
  fileEdits,
  hereDocumentEdits,
  metadata,
  reportedCommits,
  textOf,
  textPart,
  toolResult,
  unknown,
} from '@memscribe/adapter-kit';
import {
  type EventBody,
  type FileChange,
  isJsonObject,
  type Json,
  type JsonObject,
  type Part,
  type ReadContext,
} from '@memscribe/core';
import { proposedEdits, runsCommit, withDiff, withoutReport, writtenFiles } from '../edits.ts';
import { wrappedTurn } from '../prompts.ts';
import type { CursorState } from '../state.ts';
import { replyEvents } from '../transcript/lines.ts';

type Context = ReadContext<CursorState>;

const EXIT_CODE = /^Exit code: (-?\d{1,10})/;
/** A result's details have one key, which names how the call ended. */
const BAD_ENDS = ['failure', 'error', 'rejected'];

export function storeEvents({ meta, message }: JsonObject, context: Context): EventBody[] {
  if (meta !== undefined) return [metadata('meta')];
  if (!isJsonObject(message)) return [unknown('a blob that is missing or cannot be read')];
  const { role, content } = message;
  const options = asObject(asObject(message.providerOptions).cursor);
  if (options.isSummary === true) return [{ kind: 'compaction', summary: textOf(contentParts(content)) }];
  switch (role) {
    case 'system':
      return [metadata('system')];
    case 'user':
      return [wrappedTurn(contentParts(content), context.state.isSubagent)];
    case 'assistant':
      return reply(content, context);
    case 'tool':
      return asArray(content).flatMap((block) =>
        result(asObject(block), asObject(options.highLevelToolCallResult), context),
      );
    default:
      return [unknown(`unknown role: ${asString(role) ?? '(none)'}`)];
  }
}

function reply(content: Json | undefined, { calls, cwd }: Context): EventBody[] {
  const parts: Part[] = typeof content === 'string' ? [textPart(content)] : [];
  const events: EventBody[] = [];
  for (const block of asArray(content)) {
    const { type, text, toolCallId, toolName, args = null } = asObject(block);
    if (type === 'tool-call') {
      const [id, name] = [asName(toolCallId), asString(toolName) ?? ''];
      events.push({ kind: 'tool_call', call_id: id, name, args });
      const call = {
        name,
        edits: proposedEdits(name, args, cwd),
        written: writtenFiles(name, args),
        mayCommit: runsCommit(name, args),
      };
      if (id !== null) calls.set(id, call);
    } else {
      parts.push(type === 'reasoning' && typeof text === 'string' ? { type: 'thinking', text } : blockPart(block));
    }
  }
  return replyEvents(parts, events);
}

function result(block: JsonObject, details: JsonObject, { calls }: Context): EventBody[] {
  if (block.type !== 'tool-result') return [unknown(`unknown block of a tool message: ${asString(block.type)}`)];
  const id = asName(block.toolCallId);
  const call = calls.get(id ?? '');
  calls.delete(id ?? '');
  const output = asString(block.result) ?? JSON.stringify(block.result ?? null);
  const ok = outcome(block, details, output);
  const proposed = call?.edits ?? [];
  const edits = ok
    ? fileEdits(id, 'applied', appliedEdits(proposed, asObject(asObject(details.output).success)))
    : fileEdits(id, ok === null ? 'unconfirmed' : 'failed', proposed);
  return [
    toolResult(id, ok, [textPart(output)]),
    ...edits,
    ...hereDocumentEdits(call, { call_id: id, ok }),
    ...(call?.mayCommit ? reportedCommits(id, output) : []),
  ];
}

/** `null` for an older result without details that reads like an error and is not flagged as one. */
function outcome(block: JsonObject, details: JsonObject, output: string): boolean | null {
  const ending = asObject(details.output);
  if (block.isError === true || details.isError === true || BAD_ENDS.some((key) => key in ending)) return false;
  if (block.toolName === 'Shell' || block.toolName === 'run_terminal_cmd')
    return (EXIT_CODE.exec(output)?.[1] ?? '0') === '0';
  if ('success' in ending || details.isError === false) return true;
  return Object.keys(ending).length > 0 || output.startsWith('Error') ? null : true;
}

function appliedEdits(proposed: readonly FileChange[], success: JsonObject): FileChange[] {
  const { beforeFullFileContent: before, afterFullFileContent: after } = success;
  if (proposed.length > 1 || typeof before !== 'string' || typeof after !== 'string')
    return proposed.map(withoutReport);
  return proposed.map((change) => withDiff(change, diffFiles(before, after), before !== ''));
}
