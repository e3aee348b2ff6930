import { asCount, asName, asString } from '@memscribe/adapter-kit';
import { isJsonObject, type JsonObject } from '@memscribe/core';
import { headerOf, payloadOf } from './envelope.ts';

export const SOURCE = 'codex';

const ENVELOPED: ReadonlySet<unknown> = new Set([
  'session_meta',
  'response_item',
  'event_msg',
  'turn_context',
  'compacted',
]);

/** A migrated file keeps its old `cli_version`, so the shape decides and not the version. */
export function variantOf(record: JsonObject): string {
  if (!isJsonObject(record.payload)) return `${SOURCE}/bare`;
  const isPaginated =
    record.type === 'session_meta' ? record.payload.history_mode === 'paginated' : 'ordinal' in record;
  return `${SOURCE}/${isPaginated ? 'paginated' : 'legacy'}`;
}

export function schemaFingerprint(record: JsonObject): string | null {
  const isCodex = isJsonObject(record.payload)
    ? ENVELOPED.has(record.type) && typeof record.timestamp === 'string'
    : record.record_type === 'state' || (headerOf(record) !== null && ('instructions' in record || 'git' in record));
  return isCodex ? variantOf(record) : null;
}

/** The files of a rewound thread share its id, and differ in when and at which ordinal they begin. */
export function streamKey(record: JsonObject): string | null {
  if (headerOf(record) === null && typeof record.type !== 'string') return null;
  const { id, timestamp } = payloadOf(record);
  return `${asName(id)} ${asString(timestamp ?? record.timestamp)} ${asCount(record.ordinal) ?? 0}`;
}
