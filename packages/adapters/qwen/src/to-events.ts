import {
  AFTER_SUMMARY,
  asArray,
  asName,
  asObject,
  asString,
  bookkeeping,
  genAiContent,
  metadata,
  textOf,
} from '@memscribe/adapter-kit';
import type { EventBody, JsonObject } from '@memscribe/core';
import { BOOKKEEPING } from './bookkeeping.ts';
import { readReply, readResults } from './replies.ts';
import type { Context } from './state.ts';
import { readSlashCommand, readUserTurn } from './user-turns.ts';

export function toEvents(record: JsonObject, context: Context): EventBody[] {
  if (record.forkedFrom !== undefined) return [metadata('copied_history')];
  if (record.type === 'user') return [readUserTurn(record, context)];
  if (record.type === 'assistant') return readReply(record, context);
  if (record.type === 'tool_result') return readResults(record, context);
  return [readSystemRecord(record, context)];
}

function readSystemRecord(record: JsonObject, { state }: Context): EventBody {
  const type = [asString(record.type), asString(record.subtype)].filter((each) => each !== null).join('/');
  const payload = asObject(record.systemPayload);
  // It hangs from the same record as the first prompt that it undoes.
  if (type === 'system/rewind')
    return { kind: 'rewind', to_event_id: state.turnsByParent.get(asName(record.parentUuid) ?? '') ?? null };
  if (type === 'system/chat_compression') return { kind: 'compaction', summary: summaryIn(payload) };
  if (type === 'system/slash_command' && payload.phase === 'invocation') return readSlashCommand(payload, state);
  if (type === 'system/parent_session') state.nextPrompt = 'agent';
  return bookkeeping(type, BOOKKEEPING);
}

/** The rest of the new history is a copy. One that was only thinned out has no summary. */
function summaryIn({ compressedHistory }: JsonObject): string | null {
  const texts = asArray(compressedHistory).map((each) => textOf(genAiContent(asObject(each).parts).parts));
  return texts[texts.findIndex((text) => text.startsWith(AFTER_SUMMARY)) - 1] ?? null;
}
