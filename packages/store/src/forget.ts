import { DERIVATION } from '@memscribe/capture/staged';
import { type Sql, storeError } from './engines/engine.ts';
import { adapterOf, type Store } from './open-store.ts';
import { findSessions, type Session, type SessionFilter, withDescendants } from './query/sessions.ts';
import { BatchWriter } from './records/batches.ts';
import { LogReader } from './records/log-reader.ts';
import type { Relations } from './records/relations.ts';
import { namedOrigins } from './relate/seniority.ts';
import { settle } from './relate/settle.ts';
import { deriveLog } from './rewrite/derive-log.ts';
import { originsOf, rememberForgotten, rememberGuest } from './rewrite/forgotten.ts';
import { Reading } from './rewrite/reading.ts';
import { oweScrub, scrubNow } from './tables/facts.ts';
import { batchesOf, inputsOf, type LogRow, logById, seamOf, sessionsOf, updateLog } from './tables/logs.ts';
import { deleteLog } from './tables/write-harvest.ts';

export interface ForgetFilter extends Pick<SessionFilter, 'sessions' | 'project' | 'source' | 'capturedBy'> {
  /** Only sessions that ended before this time, in milliseconds since 1970. */
  endedBefore?: number | undefined;
}

/** Deletes the sessions for good, and gives them. `confirm` sees them first, and may say no. */
export async function forget(
  store: Store,
  filter: ForgetFilter,
  confirm: (sessions: Session[]) => Promise<boolean> = async () => true,
): Promise<Session[]> {
  // A sync that was cut short has not yet told which logs are copies.
  await settle(store);
  const shown = await store.engine.read((sql) => sessionsToForget(sql, filter));
  if (shown.length === 0 || !(await confirm(shown))) return [];
  // Another process may have added a subagent or a fork while the question stood.
  await settle(store);
  const forgotten = await store.engine.write(async (sql) => {
    const { all, origins } = await familyTree(sql);
    const sessions = withDescendants(all, shown, origins);
    await remove(sql, store, sessions);
    return sessions;
  });
  await scrubNow(store);
  return forgotten;
}

/** A session goes with its parent, with the one that it copies, and with the one whose log it goes on in. */
async function familyTree(sql: Sql): Promise<{ all: Session[]; origins(session: Session): string[] }> {
  const logs = await sql.all<LogRow>('SELECT id, session_id FROM logs');
  const hosts = new Map(logs.map((log) => [log.id, log.session_id]));
  return {
    all: await findSessions(sql, {}, 'sessions'),
    origins: (session) => [...originsOf(session), ...session.logs.flatMap((log) => hosts.get(log) ?? [])],
  };
}

async function sessionsToForget(sql: Sql, { endedBefore, ...filter }: ForgetFilter): Promise<Session[]> {
  const { all, origins } = await familyTree(sql);
  const chosen = await findSessions(sql, filter, 'sessions');
  if (endedBefore === undefined) return withDescendants(all, chosen, origins);

  // Age must take no recent work along, so a session stays while anything that comes from it is recent.
  const byId = new Map(all.map((session) => [session.session_id, session]));
  const needed = new Set(all.filter(({ ended_at }) => ended_at !== null && ended_at >= endedBefore));
  for (const session of needed) for (const id of origins(session)) needed.add(byId.get(id) ?? session);
  const whole = withDescendants(all, [...needed], ({ parent_session_id: id }) => (id === null ? [] : [id]));
  const kept = new Set(whole.map(({ session_id }) => session_id));
  const old = chosen.filter(({ ended_at, session_id }) => ended_at !== null && !kept.has(session_id));
  return withDescendants(all, old, origins);
}

async function remove(sql: Sql, store: Store, sessions: readonly Session[]): Promise<void> {
  const ids = new Set(sessions.map(({ session_id }) => session_id));
  await rememberForgotten(sql, ids);
  const prints: number[][] = [];
  const files: (string | null)[] = [];
  for (const id of new Set(sessions.flatMap((session) => session.logs))) {
    const log = (await logById(sql, id)) as LogRow;
    if (!ids.has(log.session_id)) {
      await removeGuests(sql, store, log, ids);
      continue;
    }
    // Until its original is stored, a fork's own turns cannot be told from those of the original.
    const origins = (JSON.parse(log.relations) as Relations).copy ? [] : [...(await namedOrigins(sql, store, log))];
    if (origins.every((origin) => ids.has(origin))) prints.push(await ownAnchorsOf(sql, store, log));
    files.push(log.file);
    await deleteLog(sql, id);
  }
  // So that a later fork is known for a copy.
  await sql.run(
    `INSERT INTO forgotten_anchors SELECT DISTINCT value FROM ${sql.listOf('BIGINT')} AS list
     WHERE NOT EXISTS (SELECT 1 FROM anchors WHERE print = list.value) ON CONFLICT DO NOTHING`,
    JSON.stringify(prints.flat()),
  );
  await sql.run(
    `DELETE FROM files WHERE file IN ${sql.listOf('TEXT')} AND NOT EXISTS (SELECT 1 FROM logs WHERE file = files.file)`,
    JSON.stringify(files.filter((file) => file !== null)),
  );
  await oweScrub(sql);
}

/** What a fork has only copied stays its original's, though that may have its anchors on other records. */
async function ownAnchorsOf(sql: Sql, store: Store, log: LogRow): Promise<number[]> {
  const { copy }: Relations = JSON.parse(log.relations);
  const copied = new Reading(adapterOf(store, log.source), {});
  if (copy) {
    for (const derived of new LogReader(inputsOf(store, log, await batchesOf(sql, log.id)), 'events'))
      for (const { own } of derived) if (own.record.number < copy.below) copied.add(own);
  }
  const foreign = new Set(copied.prints);
  const anchors = await sql.all<{ print: number }>('SELECT print FROM anchors WHERE log = ?', log.id);
  return anchors.map(({ print }) => print).filter((print) => !foreign.has(print));
}

async function removeGuests(sql: Sql, store: Store, log: LogRow, sessions: ReadonlySet<string>): Promise<void> {
  if (log.derived_by > DERIVATION)
    throw storeError(store.engine.name, `has session ${log.session_id} from a newer Memscribe; upgrade this one`);
  const writer = new BatchWriter();
  let vanished = 0;
  for (const { session_id } of await sessionsOf(sql, log.id))
    if (sessions.has(session_id)) await rememberGuest(sql, log.session_id, session_id);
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
