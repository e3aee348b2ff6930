import { first, type Sql } from '../engines/engine.ts';
import { isReading } from '../engines/sqlite-sql.ts';
import type { SessionRow, SessionRows } from '../harvest/session-rows.ts';
import type { Store } from '../open-store.ts';
import { digestOf } from '../records/digests.ts';
import { factOf, setFact } from '../tables/facts.ts';
import { placeOf } from './places.ts';
import type { Policy, SessionPlace } from './policy.ts';

export type Placed = Pick<SessionRow, 'session_id' | 'cwd' | 'worktree' | 'repository' | 'project'>;

/** Two of them share a row of an index, for which PostgreSQL has 2,704 bytes. */
const LONGEST_NAME_BYTES = 1200;

/** Gives each session its project. An `earlier` answer stands, as the folder may be gone or on another machine. */
export function placeSessions(
  { rules }: Store,
  { touched, remotes }: SessionRows,
  earlier: readonly Placed[] = [],
): void {
  const known = new Map(earlier.map((row) => [row.session_id, row]));
  for (const row of touched.values()) {
    if (row.cwd === null || row.project !== null) continue;
    const before = known.get(row.session_id);
    const { worktree, repository, project } = before?.project ? before : placeOf(row.cwd, remotes.get(row.session_id));
    const redacted = (text: string | null): string | null =>
      text && Buffer.from(rules.redactor.text(text)).toString('utf8', 0, LONGEST_NAME_BYTES);
    Object.assign(row, { worktree: redacted(worktree), repository: redacted(repository), project: redacted(project) });
  }
}

export function placeIn({ cwd, worktree, repository, project }: Omit<Placed, 'session_id'>): SessionPlace | null {
  return cwd === null || worktree === null || repository === null || project === null
    ? null
    : { cwd, worktree, repository, project };
}

/** A log goes by where its sessions began. Subagents count only in a log of their own, and their parent does too. */
export async function isAdmitted(
  sql: Sql,
  { policy }: Store,
  rows: readonly SessionRow[],
  path?: string,
): Promise<boolean> {
  if (policy.digest === '') return true;
  const leading = rows.some((row) => !row.parent_session_id) ? rows.filter((row) => !row.parent_session_id) : rows;
  const parent = leading[0]?.parent_session_id ?? null;
  const stored = await first<Placed>(
    sql,
    'SELECT * FROM sessions WHERE session_id = ? AND project IS NOT NULL',
    parent,
  );
  const places = [...leading, ...(stored ? [stored] : [])].map(placeIn).filter((place) => place !== null);
  const reasons = (places.length > 0 ? places : [null]).map((place) => policy.reasonAgainst(place));
  if (places.length === 0 && path !== undefined) reasons.push(policy.reasonAgainstFile(path));
  const inherited = parent === null || stored ? null : await reasonLeftOut(sql, policy, parent);
  const reason = reasons.find((each) => each !== null) ?? inherited;
  // A subagent may run in another folder than its parent, of which the store will have no row to ask. A store that is
  // being sent to another has that row.
  if (reason !== null && !isReading(sql))
    for (const { session_id } of rows) await setFact(sql, leftOutFact(session_id), sealed(session_id, reason));
  return reason === null;
}

const leftOutFact = (session: string): string => `left out ${digestOf(session)}`;
/** Whoever lacks the session's id cannot try out names of projects against it. */
const sealed = (session: string, reason: string): string => digestOf(`${session} ${reason}`);

/** `null` also where the entry that kept it out has left the list. */
async function reasonLeftOut(sql: Sql, policy: Policy, session: string): Promise<string | null> {
  const kept = await factOf<string>(sql, leftOutFact(session));
  return policy.reasons.find((reason) => sealed(session, reason) === kept) ?? null;
}
