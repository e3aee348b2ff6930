// A span that names no session belongs to that of its trace's root, which is sent last. Until then it is kept in a
// session that is named after the trace.
import type { Sql } from '../engines/engine.ts';
import { readBatch } from '../records/batches.ts';
import { keyOf } from '../records/digests.ts';
import { factOf, setFact } from '../tables/facts.ts';
import { batchesOf } from '../tables/logs.ts';
import { deleteLog } from '../tables/write-harvest.ts';
import { type Arrival, arrivalOf, type RoutedArrival } from './arrivals.ts';
import { logsOf, STREAM } from './session-log.ts';

const factName = (trace: string): string => `session of trace ${keyOf(trace)}`;

/** The arrivals of each session. Stored ones whose root has now come are taken out of the store, and are among them. */
export async function bySession(sql: Sql, arrivals: readonly RoutedArrival[]): Promise<Map<string, Arrival[]>> {
  const groups = new Map<string, Arrival[]>();
  const add = (session: string, arrival: Arrival): void => {
    if (!groups.get(session)?.push(arrival)) groups.set(session, [arrival]);
  };
  for (const { session, trace } of arrivals) {
    if (!trace?.isRoot || (await factOf(sql, factName(trace.id))) !== null) continue;
    await setFact(sql, factName(trace.id), session);
    for (const orphan of await takeOrphans(sql, trace.id)) add(session, orphan);
  }
  for (const arrival of arrivals) {
    const { session, trace } = arrival;
    add((trace?.isRoot === false && (await factOf<string>(sql, factName(trace.id)))) || session, arrival);
  }
  return groups;
}

async function takeOrphans(sql: Sql, trace: string): Promise<Arrival[]> {
  const log = (await logsOf(sql, trace)).find(({ stream, file }) => stream === STREAM && file === null);
  if (!log) return [];
  const records = (await batchesOf(sql, log.id)).flatMap(readBatch);
  await deleteLog(sql, log.id);
  return records.map(({ text }) => ({ ...arrivalOf(text ?? '{}'), isMoved: true }));
}
