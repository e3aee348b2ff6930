// Most of a log is the model's own talk, progress reports, and calls that edit nothing.
import { asArray, asName, asObject } from '@memscribe/adapter-kit';
import type { JsonObject, OpenCall } from '@memscribe/core';
import { EDIT_TOOLS } from './edits.ts';
import type { ClaudeCodeState } from './state.ts';

/** A call or result that is quiet still enters or leaves `awaitedCalls`. */
export function isQuiet(record: JsonObject, calls: ReadonlyMap<string, OpenCall>, state: ClaudeCodeState): boolean {
  if (state.detour !== null && state.detour.tip === record.parentUuid) return false;
  const { type } = record;
  if (type === 'progress') {
    const { type: kind } = asObject(record.data);
    return kind === 'bash_progress' || kind === 'hook_progress';
  }
  if (type !== 'assistant' && type !== 'user') return type === 'file-history-snapshot';

  const message = asObject(record.message);
  const blocks = asArray(message.content);
  if (blocks.length !== 1) return false;
  const block = asObject(blocks[0]);
  if (type === 'user') return block.type === 'tool_result' && isQuietResult(block, record, calls, state);
  return block.type !== 'tool_use' || message.model === '<synthetic>' || isQuietCall(block, calls, state);
}

function isQuietCall(block: JsonObject, calls: ReadonlyMap<string, OpenCall>, state: ClaudeCodeState): boolean {
  const callId = asName(block.id);
  if (
    callId === null ||
    EDIT_TOOLS.has(block.name) ||
    block.name === 'Task' ||
    calls.has(callId) ||
    state.earlyResults.has(callId)
  )
    return false;
  state.awaitedCalls.add(callId);
  return true;
}

function isQuietResult(
  block: JsonObject,
  record: JsonObject,
  calls: ReadonlyMap<string, OpenCall>,
  state: ClaudeCodeState,
): boolean {
  const callId = asName(block.tool_use_id);
  const mayHoldOwnWords = block.is_error === true || asObject(record.toolUseResult).questions !== undefined;
  return callId !== null && !mayHoldOwnWords && !calls.has(callId) && state.awaitedCalls.delete(callId);
}
