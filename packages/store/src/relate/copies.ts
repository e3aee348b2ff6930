// A fork begins with a copy of an older session's history.
import type { Sql } from '../engines/engine.ts';
import { copyKeysOf } from '../harvest/copy-keys.ts';
import { SessionRows } from '../harvest/session-rows.ts';
import type { Store } from '../open-store.ts';
import type { Entry } from '../records/entries.ts';
import { type LogInputs, LogReader } from '../records/log-reader.ts';
import type { Relations } from '../records/relations.ts';
import { batchesOf, inputsOf, type LogRow } from '../tables/logs.ts';

export async function findCopy(sql: Sql, store: Store, log: LogRow): Promise<Relations['copy']> {
  const original = await findOriginal(sql, log);
  if (!original) return undefined;
  const inputs = async (of: LogRow): Promise<LogInputs> => inputsOf(store, of, await batchesOf(sql, of.id));
  const originals = new Map<string, { session_id: string; event_id: string }>();
  for (const { entry, keys } of keyedEntries(original, await inputs(original))) {
    const { session_id = '', event_id = '' } = entry.events.find(({ kind }) => kind !== 'session_start') ?? {};
    for (const key of keys) originals.set(key, { session_id, event_id });
  }

  let copy: Relations['copy'];
  let isInCopiedTurn = false;
  for (const { entry, keys } of keyedEntries(log, await inputs(log))) {
    const match = keys.map((key) => originals.get(key)).find((each) => each !== undefined);
    const says = entry.events.filter(({ kind }) => kind !== 'metadata' && kind !== 'session_start');
    if (!match && keys.length > 0 && says.length > 0) break;
    // A record without a key goes with the turn that it is in.
    isInCopiedTurn = match !== undefined || (isInCopiedTurn && says.every(({ kind }) => kind !== 'user_turn'));
    const continues = match ? { ...match, log_id: null, ordinal: null } : copy?.continues;
    if (isInCopiedTurn && continues) copy = { below: entry.record.number + 1, continues };
  }
  return copy;
}

type Relative = LogRow & { shared: number; is_subagent: number };

/** Of the older logs that share turns with this one, that which shares most. */
async function findOriginal(sql: Sql, log: LogRow): Promise<LogRow | undefined> {
  const relatives = await sql.all<Relative>(
    `SELECT l.*, shared, CASE WHEN s.parent_session_id IS NULL THEN 0 ELSE 1 END AS is_subagent
     FROM (SELECT o.log, count(*) AS shared FROM anchors a JOIN anchors o ON o.print = a.print WHERE a.log = ? GROUP BY o.log) AS sharing
     JOIN logs l ON l.id = sharing.log JOIN sessions s ON s.log = l.id AND s.session_id = l.session_id`,
    log.id,
  );
  const older = relatives.sort(byAge).slice(
    0,
    Math.max(
      0,
      relatives.findIndex(({ id }) => id === log.id),
    ),
  );
  return older.filter((other) => other.session_id !== log.session_id).sort((a, b) => b.shared - a.shared)[0];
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
