// A paginated Codex rewind opens a new log, and leaves the earlier ones from some ordinal on.
import { isJsonObject, tryParseJson } from '@memscribe/core';
import type { Sql } from '../engines/engine.ts';
import { adapterOf, type Store } from '../open-store.ts';
import { type Batch, readBatch } from '../records/batches.ts';
import { LogReader } from '../records/log-reader.ts';
import { batchesOf, inputsOf, type LogRow } from '../tables/logs.ts';

/** The ids of the nodes that the rewind which opens `log` undoes, and that no earlier one has undone. */
export async function findUndone(sql: Sql, store: Store, log: LogRow): Promise<string[]> {
  const ordinalOf = adapterOf(store, log.source).archive?.ordinalOf;
  const from = ordinalOf ? rewoundTo(store, log, await batchesOf(sql, log.id)) : null;
  if (!ordinalOf || from === null) return [];
  const earlier = await sql.all<LogRow>(
    'SELECT * FROM logs WHERE session_id = ? AND source = ? AND began_at < ? ORDER BY began_at DESC',
    ...[log.session_id, log.source, log.began_at],
  );
  let undone: string[] = [];
  let until = Number.POSITIVE_INFINITY;
  for (const other of earlier) {
    if (until <= from) break;
    const batches = await batchesOf(sql, other.id);
    const nodes = await sql.all<{ id: string; record: number }>(
      "SELECT id, record FROM nodes WHERE log = ? AND node <> 'retraction' ORDER BY position",
      other.id,
    );
    const withNodes = new Set(nodes.map(({ record }) => record));
    const left = new Set<number>();
    for (const batch of batches) {
      for (const { number, text } of readBatch(batch)) {
        const record = withNodes.has(number) ? tryParseJson(text ?? '') : null;
        const ordinal = isJsonObject(record) ? ordinalOf(record) : null;
        if (ordinal !== null && ordinal >= from && ordinal < until) left.add(number);
      }
    }
    undone = nodes.flatMap(({ id, record }) => (left.has(record) ? [id] : [])).concat(undone);
    until = Math.min(until, rewoundTo(store, other, batches) ?? until);
  }
  return undone;
}

function rewoundTo(store: Store, log: LogRow, batches: readonly Batch[]): number | null {
  const [opening = []] = new LogReader(inputsOf(store, log, batches.slice(0, 1)), 'events');
  const start = opening[0]?.own.events.find((event) => event.kind === 'session_start');
  return start?.continues?.session_id === start?.session_id ? (start?.continues?.ordinal ?? null) : null;
}
