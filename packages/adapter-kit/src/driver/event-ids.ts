// Event ids. A tool's own id never holds `#` and every derived one does, so the two cannot collide.
import type { EventBody, EventKind } from '@memscribe/core';

const LONGEST_OWN_ID = 256;
/** These stand before a record's main event, which keeps the bare id that other records point to. */
const PRELUDES: ReadonlySet<EventKind> = new Set(['session_start', 'rewind']);

export function isUsableId(id: string | null): id is string {
  return id !== null && id !== '' && id.length <= LONGEST_OWN_ID && !id.includes('#');
}

/** `place` counts the objects of one line, which is nearly always just one. */
export function positionalId(stream: string, record: number | 'end', place: number): string {
  return place === 0 ? `${stream}#${record}` : `${stream}#${record}.${place}`;
}

/** One id for each event of a record. A suffix names the kind, so a new kind of event moves no other's id. */
export function eventIds(recordId: string, bodies: readonly EventBody[]): string[] {
  if (bodies.length === 1) return [recordId];
  const main = bodies.findIndex((body) => !PRELUDES.has(body.kind));
  const counts: Partial<Record<EventKind, number>> = {};
  return bodies.map(({ kind }, index) => {
    if (index === main) return recordId;
    const earlier = counts[kind] ?? 0;
    counts[kind] = earlier + 1;
    return earlier === 0 ? `${recordId}#${kind}` : `${recordId}#${kind}.${earlier}`;
  });
}
