// Sessions as a person sees them: newest first, each with its subagents.
import type { Sql } from '../engines/engine.ts';
import { type Counts, noCounts } from '../harvest/tallies.ts';
import type { Store } from '../open-store.ts';
import { addCounts, countsOf } from './counts.ts';
import { shortIds } from './ids.ts';
import { findSessions, type Session, type SessionFilter, sessionKey, sessionTest } from './sessions.ts';
import { isoTime, shownText, shownTitle } from './shown.ts';

type Told = 'source' | 'session_id' | 'tool_version' | 'parent_session_id' | 'continues' | 'captured_by';

export interface SessionSummary extends Pick<Session, Told | 'title' | 'project' | 'cwd' | 'branch'> {
  /** A start of its id that no other stored session has. */
  short_id: string;
  started_at: string | null;
  ended_at: string | null;
  /** Its own, without its subagents'. */
  counts: Counts;
}

export interface ListedSession extends SessionSummary {
  /** Theirs too, oldest first. */
  subagents: SessionSummary[];
  /** Its counts and its subagents'. */
  totals: Counts;
}

export interface SessionList {
  sessions: ListedSession[];
  /** How many there are without the limit. */
  total: number;
}

/** A session, then its subagents. */
export type Family = [Session, ...Session[]];

/** A session is listed where it, or one of its subagents, passes the filter. */
export async function listSessions(
  sql: Sql,
  store: Store,
  filter: SessionFilter = {},
  limit: number = Number.POSITIVE_INFINITY,
): Promise<SessionList> {
  const families = await findFamilies(sql, filter);
  return { sessions: await summarize(sql, store, families.slice(0, limit)), total: families.length };
}

/** By their latest activity, and the undated last. A subagent whose parent is not among them stands alone. */
export async function findFamilies(sql: Sql, filter: SessionFilter): Promise<Family[]> {
  const sessions = await findSessions(sql, { sessions: filter.sessions });
  const byKey = new Map(sessions.map((session) => [sessionKey(session), session]));
  const parentOf = ({ source, parent_session_id: session_id }: Session): Session | undefined =>
    session_id === null ? undefined : byKey.get(sessionKey({ source, session_id }));
  const children = new Map<Session | undefined, Session[]>();
  for (const session of sessions) {
    const siblings = children.get(parentOf(session)) ?? [];
    children.set(parentOf(session), siblings);
    siblings.push(session);
  }

  const families: Family[] = [];
  const placed = new Set<Session>();
  // What the first round leaves are sessions that name each other as parents.
  for (const head of [...(children.get(undefined) ?? []), ...sessions]) {
    if (placed.has(head)) continue;
    const members = new Set([head]);
    for (const member of members) {
      placed.add(member);
      for (const child of children.get(member) ?? []) if (!placed.has(child)) members.add(child);
    }
    families.push([head, ...[...members].slice(1).sort((a, b) => (a.started_at ?? 0) - (b.started_at ?? 0))]);
  }
  const passes = sessionTest(filter);
  const endOf = (family: Family): number => family.reduce((end, { ended_at }) => Math.max(end, ended_at ?? 0), 0);
  return families.filter((family) => family.some(passes)).sort((a, b) => endOf(b) - endOf(a));
}

export async function summarize(sql: Sql, store: Store, families: readonly Family[]): Promise<ListedSession[]> {
  const short = await shortIds(sql);
  const ownCounts = await countsOf(sql, families.flat());
  const summaryOf = (session: Session): SessionSummary => ({
    source: session.source,
    session_id: session.session_id,
    short_id: short.get(session.session_id) ?? session.session_id,
    title: shownTitle(store, session.title),
    project: shownText(store, session.project),
    cwd: shownText(store, session.cwd),
    branch: shownText(store, session.branch),
    tool_version: shownText(store, session.tool_version),
    parent_session_id: session.parent_session_id,
    continues: session.continues === session.session_id ? null : session.continues,
    captured_by: shownText(store, session.captured_by),
    started_at: isoTime(session.started_at),
    ended_at: isoTime(session.ended_at),
    counts: ownCounts.get(sessionKey(session)) ?? noCounts(),
  });
  return families.map(([head, ...rest]) => {
    const [summary, subagents] = [summaryOf(head), rest.map(summaryOf)];
    const totals = [summary, ...subagents].reduce((sum, { counts }) => addCounts(sum, counts), noCounts());
    return { ...summary, totals, subagents };
  });
}
