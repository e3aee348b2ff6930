// Which of two logs with the same history is the original. It must not depend on which was stored first.
import { isJsonObject, tryParseJson } from '@memscribe/core';
import type { Sql } from '../engines/engine.ts';
import type { Store } from '../open-store.ts';
import type { Batch } from '../records/batches.ts';
import { LogReader } from '../records/log-reader.ts';
import { inputsOf, type LogRow } from '../tables/logs.ts';

type Relative = LogRow & { is_subagent: number; origins: ReadonlySet<string> };

/** The older logs of other sessions that share a turn with this one, the oldest first. */
export async function olderRelatives(sql: Sql, store: Store, log: LogRow): Promise<LogRow[]> {
  const relatives = await sql.all<Relative>(
    `SELECT l.*, CASE WHEN s.parent_session_id IS NULL THEN 0 ELSE 1 END AS is_subagent
     FROM logs l JOIN sessions s ON s.log = l.id AND s.session_id = l.session_id
     WHERE l.id IN (SELECT o.log FROM anchors a JOIN anchors o ON o.print = a.print WHERE a.log = ?)`,
    log.id,
  );
  const self = relatives.find(({ id }) => id === log.id);
  const others = relatives.filter((other) => other.session_id !== log.session_id);
  if (!self || others.length === 0) return [];
  for (const relative of relatives) relative.origins = await namedOrigins(sql, store, relative);
  return others.filter((other) => byAge(other, self) < 0).sort(byAge);
}

/** The other sessions that the start of a log says it comes from. */
export async function namedOrigins(sql: Sql, store: Store, log: LogRow): Promise<Set<string>> {
  const inputs = inputsOf(
    store,
    log,
    await sql.all<Batch>('SELECT * FROM batches WHERE log = ? ORDER BY id LIMIT 1', log.id),
  );
  const origins = new Set<string>();
  for (const { own } of [...new LogReader(inputs, 'events')].flat()) {
    const record = inputs.adapter.archive?.originOf && tryParseJson(own.record.text ?? '');
    const start = own.events.find((event) => event.kind === 'session_start');
    const named = [isJsonObject(record) && inputs.adapter.archive?.originOf?.(record), start?.continues?.session_id];
    for (const origin of named) if (origin && own.session === log.session_id) origins.add(origin);
  }
  origins.delete(log.session_id);
  return origins;
}

function byAge(a: Relative, b: Relative): number {
  return (
    a.is_subagent - b.is_subagent ||
    Number(a.origins.has(b.session_id)) - Number(b.origins.has(a.session_id)) ||
    (a.began_at ?? 0) - (b.began_at ?? 0) ||
    a.born_at - b.born_at ||
    (a.stream < b.stream ? -1 : 1)
  );
}
