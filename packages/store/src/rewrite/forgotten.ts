import { first, type Sql } from '../engines/engine.ts';
import type { SessionRow } from '../harvest/session-rows.ts';
import { factOf, setFact } from '../tables/facts.ts';

/** The sessions that `row` is forgotten with: its parent, and the one whose history it has copied. */
export function originsOf(row: Pick<SessionRow, 'parent_session_id' | 'continues' | 'has_copies'>): string[] {
  return [row.parent_session_id, row.has_copies ? row.continues : null].filter((id) => id !== null);
}

export function rememberForgotten(sql: Sql, sessions: Iterable<string>): Promise<void> {
  const rows = Array.from(sessions, (session_id) => ({ session_id }));
  return sql.insert('forgotten', rows, 'ON CONFLICT DO NOTHING');
}

const guestFact = (host: string): string => `forgotten guest of ${host}`;

/** Without a guest's earlier records, its next one would pass for a new subagent's. Only the whole file can tell. */
export const rememberGuest = (sql: Sql, host: string, guest: string): Promise<void> =>
  setFact(sql, guestFact(host), guest);

/** Those of a log's sessions that must not be stored, which it remembers. `prints` are of its copy keys. */
export async function forgottenAmong(
  sql: Sql,
  rows: readonly SessionRow[],
  mainSession: string,
  prints: Iterable<number>,
): Promise<Set<string>> {
  if (!(await first(sql, 'SELECT 1 FROM forgotten LIMIT 1'))) return new Set();
  const hasGuests = rows.some((row) => row.session_id !== mainSession);
  const guest = hasGuests ? await factOf<string>(sql, guestFact(mainSession)) : null;
  const own = rows.flatMap((row) => [row.session_id, ...originsOf(row)]);
  const asked = JSON.stringify([mainSession, guest ?? mainSession, ...own]);
  const found = await sql.all<{ session_id: string }>(
    `SELECT * FROM forgotten WHERE session_id IN ${sql.listOf('TEXT')}`,
    asked,
  );
  const forgotten = new Set(found.map((row) => row.session_id));
  const statement = `SELECT 1 FROM forgotten_anchors WHERE print IN ${sql.listOf('BIGINT')} LIMIT 1`;
  if (await first(sql, statement, JSON.stringify([...prints]))) forgotten.add(mainSession);
  for (const id of forgotten) for (const row of rows) if (originsOf(row).includes(id)) forgotten.add(row.session_id);
  if (forgotten.size === found.length) return forgotten;

  // One that turns up late may get subagents and forks of its own. What is stored is forgotten only on request.
  const stored = await sql.all<{ session_id: string }>(
    `SELECT session_id FROM sessions WHERE session_id IN ${sql.listOf('TEXT')}`,
    JSON.stringify([...forgotten]),
  );
  await rememberForgotten(
    sql,
    [...forgotten].filter((id) => !stored.some(({ session_id }) => session_id === id)),
  );
  return forgotten;
}
