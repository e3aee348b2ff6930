// The decisions that a person has hidden. They are facts of the store, so deriving a log again leaves them as they are.
import type { NodeOf } from '@memscribe/core';
import type { Sql } from '../engines/engine.ts';
import type { NodeRow } from '../harvest/harvest.ts';
import { keyOf, printOf } from '../records/digests.ts';
import { nodeJson } from '../records/node-bodies.ts';
import { setFact } from '../tables/facts.ts';

/**
 * A prompt's decisions are numbered, so a rule that finds one more in it moves their ids. `sentence` tells them apart,
 * and is too short to give their text away.
 */
type Dismissal = { id: string; session_id: string; event_id: string; sentence: number };

const sentenceOf = ({ epitome }: NodeOf<'decision'>): number => printOf(epitome) % 65_536;
const placeOf = ({ session_id, event_id, sentence }: Omit<Dismissal, 'id'>): string =>
  `${session_id} ${event_id} ${sentence}`;

/** The ids of the decisions that nothing may show. */
export async function dismissedIds(sql: Sql): Promise<Set<string>> {
  const dismissals = await dismissalsIn(sql);
  if (dismissals.length === 0) return new Set();
  const rows = await sql.all<NodeRow>(
    `SELECT session_id, event_id, id, body FROM nodes
     WHERE node = 'decision' AND log IN (SELECT log FROM sessions WHERE session_id IN ${sql.listOf('TEXT')})`,
    JSON.stringify(dismissals.map(({ session_id }) => session_id)),
  );
  const places = rows.map((row) => placeOf({ ...row, sentence: sentenceOf(JSON.parse(nodeJson(row.body))) }));
  const [wanted, found] = [new Set(dismissals.map(placeOf)), new Set(places)];
  return new Set([
    ...rows.filter((_, index) => wanted.has(places[index] as string)).map(({ id }) => id),
    // A sentence changes where a new pattern redacts it.
    ...dismissals.filter((dismissal) => !found.has(placeOf(dismissal))).map(({ id }) => id),
  ]);
}

/** `decision` is as it is stored. */
export function dismiss(sql: Sql, decision: NodeOf<'decision'>): Promise<void> {
  const { id, session_id, event_id } = decision;
  return keep(sql, { id, session_id: keyOf(session_id), event_id: keyOf(event_id), sentence: sentenceOf(decision) });
}

export async function dismissalsIn(sql: Sql): Promise<Dismissal[]> {
  const rows = await sql.all<{ value: string }>("SELECT value FROM facts WHERE name LIKE 'dismissed %'");
  return rows.map(({ value }) => JSON.parse(value));
}

/** Takes over another store's, for the sessions that this one has. */
export async function adoptDismissals(sql: Sql, dismissals: readonly Dismissal[]): Promise<void> {
  for (const dismissal of dismissals) {
    const sessions = await sql.all('SELECT log FROM sessions WHERE session_id = ?', dismissal.session_id);
    if (sessions.length > 0) await keep(sql, dismissal);
  }
}

const keep = (sql: Sql, dismissal: Dismissal): Promise<void> =>
  setFact(sql, `dismissed ${dismissal.id} ${dismissal.sentence}`, dismissal);
