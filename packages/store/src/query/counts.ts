import type { Sql } from '../engines/engine.ts';
import { COUNTS, type Counts, type TallyRow } from '../harvest/tallies.ts';
import { type Session, sessionKey } from './sessions.ts';

/** The tallies of these sessions, by `sessionKey`. */
export async function talliesOf(sql: Sql, sessions: readonly Session[]): Promise<Map<string, TallyRow[]>> {
  const rows = await sql.all<TallyRow & { source: string }>(
    `SELECT t.*, s.source FROM counted_sessions s JOIN tallies t ON t.log = s.log AND t.session_id = s.session_id
     WHERE s.log IN ${sql.listOf('BIGINT')}`,
    JSON.stringify([...new Set(sessions.flatMap(({ logs }) => logs))]),
  );
  const tallies = new Map<string, TallyRow[]>(sessions.map((session) => [sessionKey(session), []]));
  for (const row of rows) tallies.get(sessionKey(row))?.push(row);
  return tallies;
}

export function addCounts<Sum extends Counts>(sum: Sum, counts: Counts): Sum {
  for (const name of COUNTS) (sum as Counts)[name] += counts[name];
  return sum;
}
