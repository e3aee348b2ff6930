import {
  asArray,
  asCount,
  asEmbeddedJson,
  asName,
  asObject,
  asString,
  assistantTurn,
  blockPart,
  fileEdits,
  hereDocumentEdits,
  imagePart,
  inclusiveUsage,
  reportedCommits,
  textPart,
  toolResult,
  UNKNOWN_DIFF,
  userChoice,
} from '@memscribe/adapter-kit';
import { type EventBody, isJsonObject, type Json, type JsonObject, type Part } from '@memscribe/core';
import { blocksOf, closeCall, isCall, isResult, nativeCall, openCall } from '../calls.ts';
import type { Context } from '../state.ts';
import { refusalIn } from '../task/own-words.ts';
import { summaryOf } from './compaction.ts';
import { readPrompt } from './prompts.ts';

export function readSdkMessage(message: JsonObject, context: Context): EventBody[] {
  const blocks = blocksOf(message);
  const parts = blocks.filter((block) => !isCall(block) && !isResult(block)).map(partOf);
  const calls = blocks.filter(isCall).map((block) => openCall(nativeCall(block), context));
  const results = blocks.filter(isResult).flatMap((block) => readResult(asObject(block), context));
  const hasTurn = parts.length > 0 || blocks.length === 0;
  const { state } = context;

  if (message.role !== 'user') {
    const model = asName(asObject(message.modelInfo).id);
    const turn = hasTurn ? [assistantTurn(parts, model)] : [];
    return [...turn, ...calls, ...results, ...usageOf(message.metrics, asName(message.id), model)];
  }
  const summary = summaryOf(message);
  if (summary !== null) return [{ kind: 'compaction', summary }];
  const notes = asObject(message.metadata);
  const bodies = [...calls, ...results, ...(hasTurn ? [readPrompt(parts, notes, state)] : [])];
  if (notes.kind !== 'compaction') return bodies;
  // This kind of compaction takes the metrics off all messages, and keeps their sum.
  return [...bodies, { kind: 'compaction', summary: null }, ...usageOf(notes.usageBefore, null, null)];
}

function partOf(block: Json): Part {
  const { type, mediaType, data } = asObject(block);
  return type === 'image' && typeof data === 'string' ? imagePart(asString(mediaType), data) : blockPart(block);
}

function usageOf(metrics: Json | undefined, response_id: string | null, model: string | null): EventBody[] {
  if (!isJsonObject(metrics)) return [];
  const counts = {
    input: asCount(metrics.inputTokens) ?? 0,
    read: asCount(metrics.cacheReadTokens) ?? 0,
    written: asCount(metrics.cacheWriteTokens) ?? 0,
    output: asCount(metrics.outputTokens) ?? 0,
  };
  return [inclusiveUsage(counts, response_id, model)];
}

function readResult(block: JsonObject, context: Context): EventBody[] {
  const id = asName(block.tool_use_id);
  const call = closeCall(id, context);
  const content = asEmbeddedJson(block.content);
  const isFailure = block.is_error === true;
  const isReport = (item: Json): boolean =>
    typeof asObject(item).success === 'boolean' ? 'query' in asObject(item) : isFailure && 'error' in asObject(item);
  const items = isReport(content) ? [content] : Array.isArray(block.content) ? block.content : [block.content ?? ''];
  const parts = items.flatMap((item) => (isReport(item) ? reportParts(asObject(item)) : itemPart(item)));
  const ok = !isFailure && !items.some((item) => isReport(item) && asObject(item).success === false);
  const result = toolResult(id, ok, parts);
  if (!ok) result.user_feedback = refusalIn(result.output);

  // `editor` creates a file that is missing, whatever it was told to replace.
  const isNew = result.output.startsWith('File created successfully');
  const edits = (call?.edits ?? []).map((edit) =>
    isNew && edit.op !== 'create' ? { ...edit, op: 'create' as const, diff: UNKNOWN_DIFF } : edit,
  );
  return [
    result,
    ...fileEdits(id, ok ? 'applied' : 'failed', edits),
    ...hereDocumentEdits(call, result),
    ...(call?.mayCommit ? reportedCommits(id, result.output) : []),
    ...(ok ? (call?.questions ?? []) : []).map(({ text, options }) => userChoice(text, options, [result.output])),
  ];
}

const itemPart = (item: Json): Part => (typeof item === 'string' ? textPart(item) : partOf(item));

/** The built-in tools report each operation as `{query, result, error, success}`. */
function reportParts({ result, error }: JsonObject): Part[] {
  return [result, error].flatMap((value) =>
    value ? asArray(Array.isArray(value) ? value : [value]).map(itemPart) : [],
  );
}
