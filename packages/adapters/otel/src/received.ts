// What a receiver must know of a unit to file it, when batches come in any cut, in any order and more than once.
import { asName, asObject, type Unit, utf8 } from '@memscribe/adapter-kit';
import { canonicalJson, type JsonObject, LIMITS, stableId } from '@memscribe/core';
import { jsonBodyUnits } from './containers/json.ts';
import { protobufUnits } from './containers/protobuf.ts';
import { hasMoreFields } from './containers/protobuf-size.ts';
import { firstPoint, idOf, pointsOf } from './ids.ts';
import { countOf, itemOf, nanosOf, timeOf } from './item.ts';
import { locate } from './locate.ts';
import { createState } from './state.ts';
import { toEvents } from './to-events.ts';

/** OTLP's JSON allows these in either letter case. */
const HEX_IDS = ['traceId', 'spanId', 'parentSpanId'];

/**
 * The units of one request's body, as they come; a string stands for damage. Each has all of its resource and scope, so
 * that it is the same wherever in a batch it stood.
 */
export function* bodyUnits(bytes: Uint8Array, encoding: 'json' | 'protobuf'): Generator<Unit> {
  if (bytes.length === 0) return;
  if (encoding === 'protobuf' && hasMoreFields(bytes, LIMITS.values)) return yield 'too many fields';
  for (const unit of encoding === 'json' ? jsonBodyUnits(utf8(bytes)) : protobufUnits(bytes, 'each')) {
    if (typeof unit !== 'string')
      for (const key of HEX_IDS) if (typeof unit[key] === 'string') unit[key] = unit[key].toLowerCase();
    yield unit;
  }
}

export interface Route {
  session: string;
  /** Its trace, where it is a root that names the session of that trace, or has only the trace to go by. */
  trace: { id: string; isRoot: boolean } | null;
}

/** `null` for bookkeeping of no session, such as the spans of Codex's own functions. */
export function routeOf(unit: JsonObject): Route | null {
  const state = createState(unit, {});
  const { session, timestamp } = locate(unit, state);
  const context = { state, sessionId: session.id ?? '', eventId: '', cwd: null, calls: new Map() };
  const id = asName(unit.traceId);
  if (session.id === null) {
    if (toEvents(unit, context).every(({ kind }) => kind === 'metadata')) return null;
    // A day at a time, so that the log does not grow for ever and can be forgotten by its age.
    const day = timestamp?.slice(0, 10) ?? null;
    return { session: `unknown-${stableId(session.variant, itemOf(unit).service, day)}`, trace: null };
  }
  if (session.id === id) return { session: id, trace: { id, isRoot: false } };
  if (id === null || unit.signal !== 'span' || asName(unit.parentSpanId) !== null)
    return { session: session.id, trace: null };
  // Reading a root tells whether its vocabulary hands the session down.
  toEvents(unit, context);
  return { session: session.id, trace: state.sessionOfTrace.has(id) ? { id, isRoot: true } : null };
}

/** The same for a unit in either encoding. Two records with one id but other content are both kept, as in a file. */
export function identityOf(unit: JsonObject): string {
  const item = itemOf(unit);
  const attributes = item.signal === 'metric' ? asObject(firstPoint(unit).attributes) : item.attributes;
  const [trace, span] = [asName(unit.traceId), asName(unit.spanId)];
  return canonicalJson([item.signal, item.name, item.service, idOf(item), trace, span, unit.body ?? null, attributes]);
}

/** Its time, its length and its place in the agent's own count. What it does not say is 0. */
export type Moment = readonly [start: bigint, length: bigint, sequence: number];

export function momentOf(unit: JsonObject): Moment {
  const start = (unit.signal === 'metric' ? nanosOf(firstPoint(unit).timeUnixNano) : timeOf(unit)) ?? 0n;
  const length = (nanosOf(unit.endTimeUnixNano) ?? start) - start;
  return [start, length, countOf(asObject(unit.attributes)['event.sequence']) ?? 0];
}

/** Of two that start together, the longer holds the other. */
export const compareMoments = (a: Moment, b: Moment): number => Number(a[0] - b[0] || b[1] - a[1]) || a[2] - b[2];

/** As OTLP counts what is rejected: a metric by its data points. */
export const countOfItems = (unit: JsonObject): number => (unit.signal === 'metric' ? pointsOf(unit).length : 1);
