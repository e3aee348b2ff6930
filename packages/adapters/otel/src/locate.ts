import { asEpochTimestamp, asName, asObject, asTimestamp } from '@memscribe/adapter-kit';
import type { JsonObject, RecordPlace } from '@memscribe/core';
import { firstPoint, idOf } from './ids.ts';
import { itemOf, timeOf } from './item.ts';
import type { OtelState } from './state.ts';
import { vocabularyOf } from './vocabularies/index.ts';

export function locate(record: JsonObject, state: OtelState): RecordPlace {
  const item = itemOf(record);
  const vocabulary = vocabularyOf(item);
  const attributes = item.signal === 'metric' ? asObject(firstPoint(record).attributes) : item.attributes;
  const { session, parent = null, version = null, project } = vocabulary.place({ ...item, attributes }, state);
  const nanos = timeOf(record);
  return {
    session: {
      id: session ?? state.hintedSession,
      variant: vocabulary.variant,
      tool_version: version,
      parent_session_id: parent,
      parent_call_id: null,
      continues: null,
    },
    id: idOf(item),
    parent_id: item.signal === 'span' ? asName(record.parentSpanId) : null,
    timestamp: asTimestamp(attributes['event.timestamp']) ?? asEpochTimestamp(Number((nanos ?? 0n) / 1_000_000n)),
    ...(project && { project }),
  };
}
