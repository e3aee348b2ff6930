import { asObject, asString, bookkeeping, unknown } from '@memscribe/adapter-kit';
import type { EventBody, JsonObject } from '@memscribe/core';
import { readAssistant } from './assistant.ts';
import { BOOKKEEPING } from './bookkeeping.ts';
import { embeddedMessage } from './locate.ts';
import { readRewind } from './rewinds.ts';
import type { Context } from './state.ts';
import { readToolResults } from './tool-results.ts';
import { readLocalCommand, readQueuedCommand, readUserTurn } from './user-turns.ts';

export function toEvents(record: JsonObject, context: Context): EventBody[] {
  const bodies = readRecord(record, context);
  const rewind = readRewind(record, bodies[0], context);
  return rewind ? [rewind, ...bodies] : bodies;
}

function readRecord(record: JsonObject, context: Context): EventBody[] {
  const embedded = embeddedMessage(record);
  if (embedded) {
    // Its usage is a provisional count, and the true one is in the subagent's own log.
    return readMessage({ ...embedded, isSidechain: true }, context).filter((body) => body.kind !== 'usage');
  }
  if (record.type === 'user' || record.type === 'assistant') return readMessage(record, context);
  const type = fullType(record);
  if (type === 'attachment/queued_command') return [readQueuedCommand(record)];
  if (type === 'system/local_command') return [readLocalCommand(record)];
  return [bookkeeping(type, BOOKKEEPING)];
}

function readMessage(record: JsonObject, context: Context): EventBody[] {
  const { content } = asObject(record.message);
  if (typeof content !== 'string' && !Array.isArray(content)) return [unknown('a message without content')];
  if (record.type === 'assistant') return readAssistant(record, content, context);
  const holdsResults = Array.isArray(content) && content.some((block) => asObject(block).type === 'tool_result');
  return holdsResults ? readToolResults(record, content, context) : readUserTurn(record, content);
}

/** `system/turn_duration`, `attachment/file`, `summary`. */
function fullType(record: JsonObject): string {
  const type = asString(record.type) ?? '';
  const holder = type === 'attachment' ? record.attachment : type === 'progress' ? record.data : null;
  const subtype = asString(type === 'system' ? record.subtype : asObject(holder).type);
  return subtype === null ? type : `${type}/${subtype}`;
}
