// The start of a session's id stands for it, in either letter case.
import { MemscribeError } from '@memscribe/core';
import { first, type Sql } from '../engines/engine.ts';

type Id = { session_id: string };

/** A whole id wins over those that begin with it. */
export async function idNamedBy(sql: Sql, prefix: string, table: string): Promise<string> {
  if (await first(sql, `SELECT 1 AS found FROM ${table} WHERE session_id = ?`, prefix)) return prefix;
  const rows = await sql.all<Id>(
    `SELECT DISTINCT session_id FROM ${table} WHERE session_id IN (SELECT session_id FROM sessions
     WHERE lower(substr(session_id, 1, length(CAST(? AS TEXT)))) = lower(CAST(? AS TEXT)))`,
    ...[prefix, prefix],
  );
  const ids = prefix === '' ? [] : rows.map((row) => row.session_id).sort();
  if (ids.length === 1) return ids[0] as string;
  const listed = `${ids.slice(0, 3).join(', ')}${ids.length > 3 ? ', …' : ''}`;
  throw new MemscribeError(
    'not_found',
    ids.length === 0
      ? `no session begins with "${prefix}"`
      : `${ids.length} sessions begin with "${prefix}": ${listed}`,
  );
}

const SHORTEST = 8;
/** What many ids begin with, and which therefore tells nothing. */
const COMMON_START = /^(?:agent-|ses_)?/;

/** For each stored id, a start that no other has. Ids that begin with a time need more of it. */
export async function shortIds(sql: Sql): Promise<Map<string, string>> {
  const rows = await sql.all<Id>('SELECT DISTINCT session_id FROM sessions');
  const ids = rows.map(({ session_id: id }) => ({ id, folded: id.toLowerCase() }));
  ids.sort((a, b) => (a.folded < b.folded ? -1 : 1));
  return new Map(
    ids.map(({ id, folded }, index) => {
      const shared = [ids[index - 1], ids[index + 1]].map((other) => sharedLength(folded, other?.folded ?? ''));
      const least = SHORTEST + (COMMON_START.exec(id)?.[0].length ?? 0);
      const short = id.slice(0, Math.max(least, Math.max(...shared) + 1));
      return [id, short.isWellFormed() ? short : id];
    }),
  );
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}
