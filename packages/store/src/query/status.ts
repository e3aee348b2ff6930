import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { first, type Sql } from '../engines/engine.ts';
import { isShared, joinStore, openStore, type Store, type StoreOptions } from '../open-store.ts';
import { driftOf, type LastSync, lastSyncFact } from '../sync/sync.ts';
import { factOf } from '../tables/facts.ts';
import { findSessions, type Session } from './sessions.ts';
import { isoTime, shownText } from './shown.ts';

export interface Status {
  /** A path, or a URL without its password. `format` is `null` where no store is there yet. */
  store: { location: string; format: number | null; bytes: number };
  /** This machine's latest sync that looked for all logs. */
  last_sync: { at: string; problems: string[] } | null;
  tools: ToolStatus[];
}

interface ToolStatus {
  source: string;
  /** The files that the last sync found. */
  logs_found: number;
  sessions: number;
  subagents: number;
  records: number;
  unknown_records: number;
  last_active_at: string | null;
  drift: Drift[];
}

/** The stored sessions that show one sign of a changed format, and the latest of them. */
interface Drift {
  sign: NonNullable<ReturnType<typeof driftOf>>;
  sessions: number;
  latest: { session_id: string; tool_version: string | null; ended_at: string | null };
}

/** It neither syncs nor makes a store. */
export async function statusAt(options: StoreOptions): Promise<Status> {
  const vacant = await vacantPlace(options);
  if (vacant !== null) return { store: { location: vacant, format: null, bytes: 0 }, last_sync: null, tools: [] };
  const store = await openStore(options);
  return store.engine.read((sql) => statusOf(sql, store)).finally(() => store.engine.close());
}

async function vacantPlace(options: StoreOptions): Promise<string | null> {
  if (!isShared(options.location)) return sizeOf(options.location) === 0 ? resolve(options.location) : null;
  const { engine } = await joinStore(options);
  const format = await engine.read((sql) => engine.formatOf(sql)).finally(() => engine.close());
  return format === 0 ? engine.name : null;
}

async function statusOf(sql: Sql, store: Store): Promise<Status> {
  const lastSync = await factOf<LastSync>(sql, lastSyncFact(store));
  const found = new Map(lastSync?.tools.map(({ source, logs }) => [source, logs]));
  const sessions = (await findSessions(sql)).sort((a, b) => (b.ended_at ?? 0) - (a.ended_at ?? 0));
  const sources = [...new Set([...found.keys(), ...sessions.map(({ source }) => source)])].sort();
  const tools = sources.map((source): ToolStatus => {
    const own = sessions.filter((session) => session.source === source);
    const subagents = own.filter((session) => session.parent_session_id !== null).length;
    return {
      ...{ source, logs_found: found.get(source) ?? 0, sessions: own.length - subagents, subagents },
      records: own.reduce((sum, { records }) => sum + records, 0),
      unknown_records: own.reduce((sum, { unknown_records }) => sum + unknown_records, 0),
      last_active_at: isoTime(own[0]?.ended_at ?? null),
      drift: driftIn(store, own),
    };
  });
  return {
    store: { location: store.engine.name, format: await store.engine.formatOf(sql), bytes: await bytesOf(sql, store) },
    last_sync: lastSync && { at: lastSync.at, problems: lastSync.problems.map((line) => shownText(store, line)) },
    tools,
  };
}

/** Session by session, or years of good ones would hide it. The newest come first. */
function driftIn(store: Store, sessions: readonly Session[]): Drift[] {
  const drifts = new Map<Drift['sign'], Drift>();
  for (const { session_id, tool_version, ended_at, records, unknown_records, turns, has_copies } of sessions) {
    // A fork's copied turns are counted in its original.
    const sign = driftOf({ sessions: 1, records, unknownRecords: unknown_records, turns: turns + has_copies });
    if (sign === null) continue;
    const latest = { session_id, tool_version: shownText(store, tool_version), ended_at: isoTime(ended_at) };
    const drift = drifts.get(sign) ?? { sign, sessions: 0, latest };
    drifts.set(sign, drift);
    drift.sessions++;
  }
  return [...drifts.values()];
}

async function bytesOf(sql: Sql, { options: { location } }: Store): Promise<number> {
  if (sql.dialect === 'sqlite') return sizeOf(location) + sizeOf(`${location}-wal`);
  const row = await first<{ bytes: number }>(
    sql,
    `SELECT CAST(sum(pg_total_relation_size(oid)) AS BIGINT) AS bytes FROM pg_class
     WHERE relkind = 'r' AND relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = to_regclass('logs'))`,
  );
  return row?.bytes ?? 0;
}

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

export async function isEmpty(sql: Sql): Promise<boolean> {
  return (await first(sql, 'SELECT 1 AS found FROM sessions LIMIT 1')) === undefined;
}
