import { resolve } from 'node:path';
import { MemscribeError } from '@memscribe/core';
import type { Sql } from '../engines/engine.ts';
import type { SessionRow } from '../harvest/session-rows.ts';
import { placeIn } from '../projects/place-sessions.ts';
import { placeOf } from '../projects/places.ts';
import { covers } from '../projects/policy.ts';

/** A session, from all the logs that tell of it. */
export interface Session extends SessionRow {
  captured_by: string;
  /** Oldest first. */
  logs: number[];
}

export interface SessionFilter {
  source?: string | undefined;
  /** A folder, which stands for its whole repository, or a project's name, its start or its last part. */
  project?: string | undefined;
  /** Milliseconds since 1970. A session counts where any of it lies between them. */
  since?: number | undefined;
  until?: number | undefined;
  /** Ids, or their starts. Each must name one session, which brings its subagents along. */
  sessions?: readonly string[] | undefined;
  capturedBy?: string | undefined;
}

type Row = SessionRow & { log: number; captured_by: string; is_host: number };

/** By tool and id. A poorer account of a session is left out, unless `table` is `sessions`. */
export async function findSessions(
  sql: Sql,
  filter: SessionFilter = {},
  table: 'counted_sessions' | 'sessions' = 'counted_sessions',
): Promise<Session[]> {
  const rows = await sql.all<Row>(
    `SELECT s.*, l.captured_by, CASE WHEN l.session_id = s.session_id THEN 1 ELSE 0 END AS is_host
     FROM ${table} s JOIN logs l ON l.id = s.log ORDER BY is_host DESC, coalesce(l.began_at, 0), l.stream`,
  );
  const sessions = new Map<string, Session>();
  for (const { log, is_host: _, ...row } of rows) {
    const key = `${row.source} ${row.session_id}`;
    const known = sessions.get(key);
    sessions.set(key, known ? joined(known, row, log) : { ...row, logs: [log] });
  }
  const all = [...sessions.keys()].sort().map((key) => sessions.get(key) as Session);
  const { source, since, until, capturedBy } = filter;
  const isInProject = filter.project === undefined ? () => true : projectTest(filter.project);
  return (
    filter.sessions?.length
      ? withSubagents(
          all,
          filter.sessions.flatMap((id) => named(all, id)),
        )
      : all
  ).filter(
    (session) =>
      (source === undefined || session.source === source) &&
      (capturedBy === undefined || session.captured_by === capturedBy) &&
      (since === undefined || (session.ended_at !== null && session.ended_at >= since)) &&
      (until === undefined || (session.started_at !== null && session.started_at < until)) &&
      isInProject(session),
  );
}

function joined(known: Session, row: SessionRow, log: number): Session {
  const times = [known.started_at, known.ended_at, row.started_at, row.ended_at].filter((time) => time !== null);
  const { title, title_rank } = row.title_rank > known.title_rank ? row : known;
  const filled = Object.fromEntries(Object.entries(known).filter(([, value]) => value !== null));
  return {
    ...{ ...known, ...row, ...filled, title, title_rank, logs: [...known.logs, log] },
    started_at: times.length > 0 ? Math.min(...times) : null,
    ended_at: times.length > 0 ? Math.max(...times) : null,
    has_copies: known.has_copies || row.has_copies,
    records: known.records + row.records,
    unknown_records: known.unknown_records + row.unknown_records,
    turns: known.turns + row.turns,
  };
}

/** Several only where the tools differ. */
function named(all: readonly Session[], prefix: string): Session[] {
  const starting = all.filter(
    ({ session_id }) => prefix !== '' && session_id.toLowerCase().startsWith(prefix.toLowerCase()),
  );
  const exact = starting.filter(({ session_id }) => session_id === prefix);
  const ids = [...new Set((exact.length > 0 ? exact : starting).map(({ session_id }) => session_id))];
  if (ids.length === 1) return starting.filter(({ session_id }) => session_id === ids[0]);
  const listed = `${ids.slice(0, 3).join(', ')}${ids.length > 3 ? ', …' : ''}`;
  throw new MemscribeError(
    'not_found',
    ids.length === 0
      ? `no session begins with "${prefix}"`
      : `${ids.length} sessions begin with "${prefix}": ${listed}`,
  );
}

/** `chosen`, and all that come from them by `originsOf`, in the order of `all`. */
export function withDescendants(
  all: readonly Session[],
  chosen: readonly Session[],
  originsOf: (session: Session) => (string | null)[],
): Session[] {
  const children = new Map<string | null, string[]>();
  for (const session of all)
    for (const origin of originsOf(session))
      children.set(origin, [...(children.get(origin) ?? []), session.session_id]);
  const ids = new Set(chosen.map(({ session_id }) => session_id));
  for (const id of ids) for (const child of children.get(id) ?? []) ids.add(child);
  return all.filter(({ session_id }) => ids.has(session_id));
}

const withSubagents = (all: readonly Session[], chosen: readonly Session[]): Session[] =>
  withDescendants(all, chosen, ({ parent_session_id }) => (parent_session_id === null ? [] : [parent_session_id]));

function projectTest(project: string): (session: Session) => boolean {
  const isFolder = /^(?:\.{1,2}(?:$|[\\/])|[\\/]|[A-Za-z]:[\\/])/.test(project);
  const entry = isFolder ? resolve(project) : project;
  const name = isFolder ? placeOf(entry).project : null;
  return (session) => {
    const place = placeIn(session);
    if (place === null) return false;
    return (
      place.project === name ||
      covers(entry, place) ||
      place.project.toLowerCase().endsWith(`/${project.toLowerCase()}`)
    );
  };
}
