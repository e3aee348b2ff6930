import { first, type Sql } from '../engines/engine.ts';
import type { SessionRow } from '../harvest/session-rows.ts';

/** The sessions that `row` is forgotten with: its parent, and the one whose history it has copied. */
export function originsOf(row: Pick<SessionRow, 'parent_session_id' | 'continues' | 'has_copies'>): string[] {
  return [row.parent_session_id, row.has_copies ? row.continues : null].filter((id) => id !== null);
}

/** Those of a log's sessions that must not be stored. `prints` are of its copy keys. */
export async function forgottenAmong(
  sql: Sql,
  rows: readonly SessionRow[],
  mainSession: string,
  prints: Iterable<number>,
): Promise<Set<string>> {
  if (!(await first(sql, 'SELECT 1 FROM forgotten LIMIT 1'))) return new Set();
  const asked = JSON.stringify([mainSession, ...rows.flatMap((row) => [row.session_id, ...originsOf(row)])]);
  const found = await sql.all<{ session_id: string }>(
    `SELECT * FROM forgotten WHERE session_id IN ${sql.listOf('TEXT')}`,
    asked,
  );
  const forgotten = new Set(found.map((row) => row.session_id));
  const statement = `SELECT 1 FROM forgotten_anchors WHERE print IN ${sql.listOf('BIGINT')} LIMIT 1`;
  if (await first(sql, statement, JSON.stringify([...prints]))) forgotten.add(mainSession);
  for (const row of rows) if (originsOf(row).some((id) => forgotten.has(id))) forgotten.add(row.session_id);
  return forgotten;
}
