// A fork begins with a copy of an older session's history.
import type { Sql } from '../engines/engine.ts';
import { copyKeysOf } from '../harvest/copy-keys.ts';
import { SessionRows } from '../harvest/session-rows.ts';
import type { Store } from '../open-store.ts';
import { printOf } from '../records/digests.ts';
import type { Entry } from '../records/entries.ts';
import { type LogInputs, LogReader } from '../records/log-reader.ts';
import type { Relations } from '../records/relations.ts';
import { batchesOf, inputsOf, type LogRow } from '../tables/logs.ts';

export async function findCopy(sql: Sql, store: Store, log: LogRow): Promise<Relations['copy']> {
  const older = await olderRelatives(sql, log);
  if (older.length === 0) return undefined;
  const inputs = async (of: LogRow): Promise<LogInputs> => inputsOf(store, of, await batchesOf(sql, of.id));
  const own = await inputs(log);
  const original = older.length === 1 ? (older[0] as LogRow) : await closestOf(sql, older, log, own);
  const originals = new Map<string, { session_id: string; event_id: string }>();
  for (const { entry, keys } of keyedEntries(original, await inputs(original))) {
    const { session_id = '', event_id = '' } = entry.events.find(({ kind }) => kind !== 'session_start') ?? {};
    for (const key of keys) originals.set(key, { session_id, event_id });
  }

  let copy: Relations['copy'];
  let isInCopiedTurn = false;
  for (const { entry, keys } of keyedEntries(log, own)) {
    const match = keys.map((key) => originals.get(key)).find((each) => each !== undefined);
    const says = entry.events.filter(({ kind }) => kind !== 'metadata' && kind !== 'session_start');
    if (!match && keys.length > 0 && says.length > 0)
      return copy && { ...copy, next: printOf(`${log.source} ${keys[0]}`) };
    // A record without a key goes with the turn that it is in.
    isInCopiedTurn = match !== undefined || (isInCopiedTurn && says.every(({ kind }) => kind !== 'user_turn'));
    const continues = match ? { ...match, log_id: null, ordinal: null } : copy?.continues;
    if (isInCopiedTurn && continues) copy = { below: entry.record.number + 1, continues };
  }
  return copy;
}

type Relative = LogRow & { is_subagent: number };

/** The older logs of other sessions that share a turn with this one, the oldest first. */
async function olderRelatives(sql: Sql, log: LogRow): Promise<LogRow[]> {
  const relatives = await sql.all<Relative>(
    `SELECT l.*, CASE WHEN s.parent_session_id IS NULL THEN 0 ELSE 1 END AS is_subagent
     FROM logs l JOIN sessions s ON s.log = l.id AND s.session_id = l.session_id
     WHERE l.id IN (SELECT o.log FROM anchors a JOIN anchors o ON o.print = a.print WHERE a.log = ?)`,
    log.id,
  );
  const self = relatives.find(({ id }) => id === log.id);
  return relatives.filter((other) => self && other.session_id !== log.session_id && byAge(other, self) < 0).sort(byAge);
}

/** The first of those that share most turns. Anchors are no measure: each append leaves one more. */
async function closestOf(sql: Sql, relatives: readonly LogRow[], log: LogRow, inputs: LogInputs): Promise<LogRow> {
  const turnByPrint = new Map<number, number>();
  let turn = 0;
  for (const { entry, keys } of keyedEntries(log, inputs)) {
    if (entry.events.some(({ kind }) => kind === 'user_turn')) turn++;
    for (const key of keys) turnByPrint.set(printOf(`${log.source} ${key}`), turn);
  }
  let closest = { relative: relatives[0] as LogRow, shared: 0 };
  for (const relative of relatives) {
    const anchors = await sql.all<{ print: number }>('SELECT print FROM anchors WHERE log = ?', relative.id);
    const shared = new Set(anchors.flatMap(({ print }) => turnByPrint.get(print) ?? [])).size;
    if (shared > closest.shared) closest = { relative, shared };
  }
  return closest.relative;
}

/** It must not depend on which log was stored first. */
function byAge(a: Relative, b: Relative): number {
  const begun = (log: LogRow): number => log.began_at ?? 0;
  return (
    a.is_subagent - b.is_subagent || begun(a) - begun(b) || a.born_at - b.born_at || (a.stream < b.stream ? -1 : 1)
  );
}

function* keyedEntries(log: LogRow, inputs: LogInputs): Generator<{ entry: Entry; keys: string[] }> {
  const sessions = new SessionRows(inputs.adapter, []);
  for (const derived of new LogReader(inputs, 'events')) {
    for (const { own: entry } of derived) {
      sessions.add(entry);
      yield { entry, keys: copyKeysOf(entry, inputs.adapter, log.session_id, sessions) };
    }
  }
}
