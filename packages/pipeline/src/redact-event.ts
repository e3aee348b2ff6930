import type { Json } from '@memscribe/core';
import type { Redactor } from '@memscribe/redact';

/** Fields that hold an id, or only what Memscribe itself wrote. Every other string is redacted. */
export const UNTOUCHED: ReadonlySet<string> = new Set([
  ...['session_id', 'event_id', 'parent_id', 'call_id', 'response_id', 'to_event_id'],
  ...['parent_session_id', 'parent_call_id', 'continues'],
  ...['source', 'variant', 'kind', 'timestamp', 'provenance'],
]);
/** Fields that hold the tool's own JSON, whose keys are text too and can say that a value is secret. */
export const FOREIGN_JSON: ReadonlySet<string> = new Set(['args', 'value']);

/** The one place where secrets are taken out of an event, or any piece of one. Nodes are made from what it gives. */
export function redactFields<Data>(data: Data, redactor: Redactor): Data {
  if (typeof data === 'string') return redactor.text(data) as Data;
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map((item) => redactFields(item, redactor)) as Data;
  let result = data;
  for (const key in data) {
    if (UNTOUCHED.has(key)) continue;
    const before = data[key];
    const after = FOREIGN_JSON.has(key) ? redactor.value(before as Json) : redactFields(before, redactor);
    if (after !== before) result = { ...result, [key]: after };
  }
  return result;
}
