// From 0.40 on a line is `{timestamp, type, payload}`. Before that it was the bare response item.
import { asObject, asString } from '@memscribe/adapter-kit';
import { isJsonObject, type JsonObject } from '@memscribe/core';

const BARE_ITEM = /^(?:message|reasoning)$|_(?:call|output)$/;

export function isBare(record: JsonObject): boolean {
  return record.payload === undefined;
}

export function payloadOf(record: JsonObject): JsonObject {
  return isBare(record) ? record : asObject(record.payload);
}

/** The facts of a thread, where `record` is a header. */
export function headerOf(record: JsonObject): JsonObject | null {
  if (record.type === 'session_meta') return isJsonObject(record.payload) ? record.payload : null;
  return record.type === undefined && typeof record.id === 'string' && typeof record.timestamp === 'string'
    ? record
    : null;
}

/** `turn_context`, `response_item/message`, `event_msg/item_completed/FileChange`. */
export function fullType(record: JsonObject): string {
  const type = asString(record.type);
  if (type === null) return headerOf(record) ? 'session_meta' : (asString(record.record_type) ?? '');
  if (isBare(record)) return BARE_ITEM.test(type) ? `response_item/${type}` : type;
  if (type !== 'response_item' && type !== 'event_msg') return type;
  const payload = payloadOf(record);
  const subtype = asString(payload.type) ?? '';
  return subtype === 'item_completed'
    ? `${type}/${subtype}/${asString(asObject(payload.item).type) ?? ''}`
    : `${type}/${subtype}`;
}

/** An `item_completed` event holds its facts one level deeper than the legacy event that it replaced. */
export function itemOf(record: JsonObject): JsonObject {
  const payload = payloadOf(record);
  return payload.type === 'item_completed' ? asObject(payload.item) : payload;
}
