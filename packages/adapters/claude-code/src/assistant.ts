import {
  asCount,
  asName,
  asObject,
  asString,
  assistantTurn,
  blockPart,
  fileEdits,
  hereDocumentChanges,
  mayCommit,
  metadata,
  textPart,
} from '@memscribe/adapter-kit';
import { type EventBody, isJsonObject, type Json, type JsonObject, type Part, stableId } from '@memscribe/core';
import { appliedEdit, proposedEdit } from './edits.ts';
import type { Context, TokenCounts } from './state.ts';

export function readAssistant(record: JsonObject, content: string | Json[], context: Context): EventBody[] {
  const message = asObject(record.message);
  // The program's own words, such as an API error.
  if (message.model === '<synthetic>') return [metadata('assistant/synthetic')];

  const model = asName(message.model);
  const parts: Part[] = [];
  const calls: EventBody[] = [];
  if (typeof content === 'string') parts.push(textPart(content));
  else {
    for (const block of content) {
      if (isJsonObject(block) && block.type === 'tool_use') calls.push(...readCall(block, context));
      else parts.push(blockPart(block));
    }
  }
  const bodies = parts.length > 0 || calls.length === 0 ? [assistantTurn(parts, model), ...calls] : calls;
  const usage = readUsage(message, model, context);
  if (usage) bodies.push(usage);
  return bodies;
}

function readCall(block: JsonObject, { calls, cwd, state }: Context): EventBody[] {
  const callId = asName(block.id);
  const name = asString(block.name) ?? '';
  const input = asObject(block.input);
  const call: EventBody = { kind: 'tool_call', call_id: callId, name, args: block.input ?? null };
  if (callId === null) return [call];
  const edit = proposedEdit(name, input, cwd);
  const early = state.earlyResults.get(callId);
  if (early) {
    state.earlyResults.delete(callId);
    if (!edit || early === 'told') return [call];
    if (early === 'failed') return [call, ...fileEdits(callId, 'failed', [edit])];
    return [call, ...fileEdits(callId, 'applied', [appliedEdit(edit, {}, early === 'created')])];
  }

  state.awaitedCalls.add(callId);
  if (edit) calls.set(callId, { name, edits: [edit] });
  else if (name === 'Task') state.spawningCalls.set(stableId(asString(input.prompt)), callId);
  else if (name === 'Bash' || name === 'PowerShell') {
    const written = name === 'Bash' ? hereDocumentChanges(input, cwd) : [];
    const open = { name, written, mayCommit: mayCommit(asString(input.command) ?? '') };
    if (open.mayCommit || written.length > 0) calls.set(callId, open);
  }
  return [call];
}

/** Every line of a reply repeats its usage, the early ones with a provisional count. Only what is new is counted. */
function readUsage(message: JsonObject, model: string | null, { state }: Context): EventBody<'usage'> | null {
  const usage = asObject(message.usage);
  const responseId = asName(message.id);
  const counted: TokenCounts = state.countedUsage.get(responseId ?? '') ?? [0, 0, 0, 0];
  if (responseId !== null) state.countedUsage.set(responseId, counted);
  const increase = (index: 0 | 1 | 2 | 3, total: Json | undefined): number => {
    const more = Math.max(0, (asCount(total) ?? 0) - counted[index]);
    counted[index] += more;
    return more;
  };
  const input_tokens = increase(0, usage.input_tokens);
  const cache_read_tokens = increase(1, usage.cache_read_input_tokens);
  const cache_write_tokens = increase(2, usage.cache_creation_input_tokens);
  const output_tokens = increase(3, usage.output_tokens);
  if (input_tokens + cache_read_tokens + cache_write_tokens + output_tokens === 0) return null;
  return {
    kind: 'usage',
    response_id: responseId,
    model,
    input_tokens,
    cache_read_tokens,
    cache_write_tokens,
    output_tokens,
  };
}
