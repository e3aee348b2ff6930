// Gemini CLI keeps its log in step with what the model sees. So it writes history again under new ids, and takes
// messages away, and none of that has a record type of its own.
import { AFTER_SUMMARY, asName, genAiContent, metadata, textOf } from '@memscribe/adapter-kit';
import type { EventBody, JsonObject } from '@memscribe/core';
import { isSynthetic } from './replies.ts';
import type { Chat } from './state.ts';
import { SESSION_CONTEXT } from './user-turns.ts';

const textIn = (message: JsonObject): string => textOf(genAiContent(message.content).parts);

export const textLength = (message: JsonObject): number => textIn(message).length;

/** The event of a message that is a summary or a copy. `null` for one that is news. */
export function readCopy(message: JsonObject, chat: Chat): EventBody | null {
  if (message.type !== 'user' && !isSynthetic(message)) {
    endCopying(chat);
    return null;
  }
  if (chat.copies !== null) return noteCopy(message, chat);
  const text = message.type === 'user' ? textIn(message) : '';
  if (text.startsWith(SESSION_CONTEXT)) {
    chat.contextId ??= asName(message.id);
    if (chat.contextId === asName(message.id)) return null;
    // Under another id it opens a whole history that was loaded or shortened.
    chat.copies = [];
    return metadata('copied_history');
  }
  const isSummary = chat.isReopened && (text.includes('<state_snapshot>') || text.startsWith('<scratchpad>'));
  chat.isReopened = false;
  if (!isSummary) return null;
  chat.copies = [];
  return { kind: 'compaction', summary: text };
}

function noteCopy(message: JsonObject, chat: Chat): EventBody {
  const id = asName(message.id);
  const length = message.type === 'user' ? textLength(message) : 0;
  if (id !== null && length > 0) chat.copies?.push({ id, length });
  return metadata('copied_history');
}

/** Ties the copied turns, which are the latest, to their originals: a later rewind names the copy. */
export function endCopying(chat: Chat): void {
  let place = chat.turns.length - 1;
  for (const copy of chat.copies?.reverse() ?? [])
    if (chat.turns[place]?.length === copy.length) chat.places.set(copy.id, place--);
  chat.copies = null;
  chat.isReopened = false;
}

/** `$set.messages` restates the whole history. All that can be new in it is a summary. */
export function readSnapshot(messages: readonly JsonObject[], chat: Chat): EventBody<'compaction'>[] {
  const isNew = (message: JsonObject): boolean => !chat.places.has(asName(message.id) ?? '');
  const [first = {}] = messages;
  if (textIn(first).startsWith(SESSION_CONTEXT)) chat.contextId ??= asName(first.id);
  const summary =
    messages[messages.findIndex((each) => isSynthetic(each) && textIn(each).startsWith(AFTER_SUMMARY)) - 1];
  const isCompaction = chat.isReopened && summary !== undefined && isNew(summary);
  const news = messages.filter(isNew);
  chat.copies = [];
  for (const message of news) noteCopy(message, chat);
  endCopying(chat);
  if (summary && isNew(summary)) chat.places.set(asName(summary.id) ?? '', chat.turns.length);
  return isCompaction ? [{ kind: 'compaction', summary: textIn(summary) }] : [];
}

/** The program also writes `$rewindTo` to drop a reply, or a prompt whose request has just failed. That is no rewind. */
export function readRewind(messageId: string, chat: Chat): EventBody {
  endCopying(chat);
  const place = chat.places.get(messageId);
  if (place === undefined) return { kind: 'rewind', to_event_id: null };
  const [first] = chat.turns.splice(place);
  return first && messageId !== chat.lastMessageId ? { kind: 'rewind', to_event_id: first.id } : metadata('$rewindTo');
}
