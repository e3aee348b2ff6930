import type { Sql } from './engines/engine.ts';
import type { Store } from './open-store.ts';
import { findSessions, type Session, type SessionFilter, withDescendants } from './query/sessions.ts';
import { BatchWriter } from './records/batches.ts';
import { LogReader } from './records/log-reader.ts';
import { deriveLog } from './rewrite/derive-log.ts';
import { originsOf } from './rewrite/forgotten.ts';
import { oweScrub, scrubIfOwed } from './tables/facts.ts';
import { batchesOf, inputsOf, type LogRow, logById, seamOf, updateLog } from './tables/logs.ts';
import { clearLog } from './tables/write-harvest.ts';

export interface ForgetFilter extends Pick<SessionFilter, 'sessions' | 'project' | 'source' | 'capturedBy'> {
  /** Only sessions that ended before this time, in milliseconds since 1970. */
  endedBefore?: number | undefined;
}

/** The sessions that the filter names, with their subagents, the copies of them, and those that go on in their logs. */
export async function sessionsToForget(sql: Sql, { endedBefore, ...filter }: ForgetFilter): Promise<Session[]> {
  const all = await findSessions(sql, {}, 'sessions');
  const hosts = new Map(
    (await sql.all<LogRow>('SELECT id, session_id FROM logs')).map((log) => [log.id, log.session_id]),
  );
  const origins = (session: Session): string[] => [
    ...originsOf(session),
    ...session.logs.flatMap((log) => hosts.get(log) ?? []),
  ];
  const chosen = await findSessions(sql, filter, 'sessions');
  if (endedBefore === undefined) return withDescendants(all, chosen, origins);

  // Age must take no recent work along, so a session stays while anything that comes from it is recent.
  const byId = new Map(all.map((session) => [session.session_id, session]));
  const kept = new Set(all.filter(({ ended_at }) => ended_at !== null && ended_at >= endedBefore));
  for (const session of kept) for (const id of origins(session)) kept.add(byId.get(id) ?? session);
  const keptIds = new Set(Array.from(kept, ({ session_id }) => session_id));
  const old = chosen.filter(
    (each) => each.ended_at !== null && !keptIds.has(each.session_id) && !keptIds.has(each.parent_session_id ?? ''),
  );
  return withDescendants(all, old, origins);
}

/** Deletes the sessions for good, and gives them. `confirm` sees them first, and may say no. */
export async function forget(
  store: Store,
  filter: ForgetFilter,
  confirm: (sessions: Session[]) => Promise<boolean> = async () => true,
): Promise<Session[]> {
  const shown = await store.engine.read((sql) => sessionsToForget(sql, filter));
  if (shown.length === 0 || !(await confirm(shown))) return [];
  await store.engine.write(async (sql) => {
    // A sync may have added a log of them meanwhile.
    const all = await findSessions(sql, {}, 'sessions');
    const sessions = withDescendants(all, shown, originsOf);
    const ids = new Set(sessions.map(({ session_id }) => session_id));
    await sql.insert(
      'forgotten',
      Array.from(ids, (session_id) => ({ session_id })),
      'ON CONFLICT DO NOTHING',
    );
    const logs = [...new Set(sessions.flatMap((session) => session.logs))];
    await rememberAnchors(sql, logs, ids);
    for (const id of logs) await removeFrom(sql, store, (await logById(sql, id)) as LogRow, ids);
    await oweScrub(sql);
  });
  await scrubIfOwed(store);
  return shown;
}

/** So that a later fork is known for a copy. What a forgotten fork has only copied stays its original's. */
async function rememberAnchors(sql: Sql, logs: readonly number[], sessions: ReadonlySet<string>): Promise<void> {
  const going = `(SELECT id FROM logs WHERE id IN ${sql.listOf('BIGINT')} AND session_id IN ${sql.listOf('TEXT')})`;
  const lists = [JSON.stringify(logs), JSON.stringify([...sessions])];
  await sql.run(
    `INSERT INTO forgotten_anchors SELECT DISTINCT print FROM anchors a WHERE log IN ${going}
     AND NOT EXISTS (SELECT 1 FROM anchors o WHERE o.print = a.print AND o.log NOT IN ${going}) ON CONFLICT DO NOTHING`,
    ...lists,
    ...lists,
  );
}

async function removeFrom(sql: Sql, store: Store, log: LogRow, sessions: ReadonlySet<string>): Promise<void> {
  if (sessions.has(log.session_id)) {
    await clearLog(sql, log.id);
    return sql.run('DELETE FROM logs WHERE id = ?', log.id);
  }
  const writer = new BatchWriter();
  let vanished = 0;
  for (const derived of new LogReader(inputsOf(store, log, await batchesOf(sql, log.id)), 'events')) {
    for (const { own } of derived) {
      if (sessions.has(own.session)) continue;
      writer.add(own.record);
      vanished += Number(own.record.isVanished);
    }
  }
  await updateLog(sql, log, { vanished });
  await deriveLog(sql, store, log, { batches: writer.take(), seam: await seamOf(sql, log.id) });
}
