import { asArray, asEmbeddedJson, asName, asObject } from '@memscribe/adapter-kit';
import { type Json, type JsonObject, stableId } from '@memscribe/core';
import { type Item, nanosOf, timeOf } from './item.ts';

/** What tells apart the events of one name and one instant. Of a prompt or of arguments only the length is taken. */
const MARKS = [
  'event.sequence',
  'event.kind',
  'call_id',
  'prompt_id',
  'item.id',
  'gen_ai.response.id',
  'function_name',
  'start_time',
  'end_time',
  'duration_ms',
  'prompt_length',
  'content_length',
  'input_token_count',
  'output_token_count',
];

/** An id from the record alone, so that it is the same in any batch and any encoding. */
export function idOf({ signal, name, unit, attributes }: Item): string | null {
  if (signal === 'span') return asName(unit.spanId);
  const time = signal === 'log' ? timeOf(unit) : nanosOf(firstPoint(unit).timeUnixNano);
  const stamp = asName(attributes['event.timestamp']);
  if (time === null && stamp === null) return null;
  const marks = MARKS.map((key) => markOf(attributes[key]));
  return stableId(name, String(time), stamp, ...marks, ...argumentMarks(attributes.function_args));
}

/** A metric has its times and its session on its data points. */
export const firstPoint = (metric: JsonObject): JsonObject => asObject(pointsOf(metric)[0]);

export function pointsOf(metric: JsonObject): readonly Json[] {
  const data = metric.sum ?? metric.gauge ?? metric.histogram ?? metric.exponentialHistogram ?? metric.summary;
  return asArray(asObject(data ?? metric).dataPoints);
}

const markOf = (value: Json | undefined): string | null =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : null;

/** Gemini CLI gives its calls no id, and logs parallel ones within a millisecond. */
function argumentMarks(text: Json | undefined): (string | number | null)[] {
  return typeof text === 'string' ? [text.length, asName(asObject(asEmbeddedJson(text)).file_path)] : [];
}
