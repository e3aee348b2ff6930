import { asString, bookkeeping, metadata, textPart, unknown, userTurn } from '@memscribe/adapter-kit';
import type { EventBody, JsonObject, ReadContext } from '@memscribe/core';
import { BOOKKEEPING } from './bookkeeping.ts';
import { readPrompt, shellEvents } from './prompts.ts';
import { readCompaction, readReply } from './replies.ts';
import type { OpenCodeState, Thread } from './state.ts';
import { type Message, type Undo, unitOf } from './units.ts';

export function toEvents(record: JsonObject, context: ReadContext<OpenCodeState>): EventBody[] {
  const unit = unitOf(record);
  const { thread } = context.state;
  if (!unit) return [unknown('neither a session nor a message')];
  if (unit.unit === 'session') return [metadata('session')];
  if (unit.unit === 'undo') return [rewind(unit, thread)];

  if (unit.id !== null) thread.turnsBefore.set(unit.id, thread.turns.length);
  // A fork copies its history under new ids, but with the old times.
  const isCopy = unit.created !== null && thread.created !== null && unit.created < thread.created;
  const events = isCopy ? [metadata('copied_history')] : readMessage(unit, context);
  const [main] = events;
  if (main?.kind === 'user_turn' && main.origin !== 'injected') thread.turns.push(context.eventId);
  return events;
}

function readMessage(message: Message, context: ReadContext<OpenCodeState>): EventBody[] {
  const { type, fields, generation } = message;
  if (type === null) return [unknown('a message that cannot be read')];
  if (type === 'user') return readPrompt(message, context.state.thread);
  if (type === 'assistant') return readReply(message, context);
  if (generation === 1) return [unknown(`unknown role: ${type}`)];
  if (type === 'idle') context.state.thread.workingUntil = null;
  switch (type) {
    case 'compaction':
      return readCompaction(message, fields.status === 'completed', asString(fields.summary));
    case 'shell':
      return shellEvents(fields.command, fields.output);
    case 'skill':
    case 'synthetic':
    case 'system':
      return [userTurn('injected', [textPart(asString(fields.text) ?? '')])];
    default:
      return [bookkeeping(type, BOOKKEEPING)];
  }
}

/** It goes back to the first turn that it undoes whole. An undo can also start at a compaction, or within a reply. */
function rewind({ messageId }: Undo, { turns, turnsBefore }: Thread): EventBody<'rewind'> {
  const kept = turnsBefore.get(messageId);
  const [first = null] = kept === undefined ? [] : turns.splice(kept);
  return { kind: 'rewind', to_event_id: first };
}
