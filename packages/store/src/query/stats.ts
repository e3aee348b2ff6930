import type { Sql } from '../engines/engine.ts';
import { type Counts, noCounts, QUARTER_MS, type TallyRow, UNDATED } from '../harvest/tallies.ts';
import type { Store } from '../open-store.ts';
import { addCounts, talliesOf } from './counts.ts';
import { findSessions, type Session, type SessionFilter } from './sessions.ts';
import { localDay, shownText } from './shown.ts';

export const GROUPINGS = ['tool', 'model', 'project', 'day'] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** A session counts in each group that it has a part in, and once in the total. */
export type Sums = { sessions: number; subagents: number } & Counts;
/** `name` is `null` where the logs do not say. */
type StatsRow = { name: string | null } & Sums;

export interface Stats {
  total: Sums;
  /** Days in their order, and the others with the most tokens first. */
  by: Partial<Record<Grouping, StatsRow[]>>;
}

export const tokensIn = (counts: Counts): number =>
  counts.input_tokens + counts.cache_read_tokens + counts.cache_write_tokens + counts.output_tokens;

/** `since` and `until` cut the sums too, to the quarters of an hour that they touch. Days are local. */
export async function statsOf(
  sql: Sql,
  store: Store,
  filter: SessionFilter = {},
  groupings: readonly Grouping[] = GROUPINGS,
): Promise<Stats> {
  const shown = remembered((text: string | null) => shownText(store, text || null));
  const dayOf = remembered((quarter: number) => (quarter === UNDATED ? null : localDay(quarter * QUARTER_MS)));
  const total = new Groups();
  const tables = groupings.map((grouping) => [grouping, new Groups()] as const);
  for await (const [session, own] of talliesOf(sql, await findSessions(sql, filter))) {
    const modelOf = modelFinder(own);
    for (const tally of (own.length > 0 ? own : [emptyTally(session)]).filter((each) => isWithin(each, filter))) {
      const { source: tool, project } = session;
      const names = { tool, model: shown(modelOf(tally)), project: shown(project), day: dayOf(tally.quarter) };
      total.add(null, session, tally);
      for (const [grouping, groups] of tables) groups.add(names[grouping], session, tally);
    }
  }
  const { name: _, ...sums } = total.rows[0] ?? emptyRow(null);
  const sorted = tables.map(([grouping, { rows }]) => [grouping, rows.sort(grouping === 'day' ? byName : byTokens)]);
  return { total: sums, by: Object.fromEntries(sorted) };
}

/** It must be given one session after another. */
class Groups {
  readonly #groups = new Map<string | null, { row: StatsRow; latest: Session | null }>();

  get rows(): StatsRow[] {
    return Array.from(this.#groups.values(), ({ row }) => row);
  }

  add(name: string | null, session: Session, counts: Counts): void {
    const group = this.#groups.get(name) ?? { row: emptyRow(name), latest: null };
    this.#groups.set(name, group);
    if (group.latest !== session) group.row[session.parent_session_id === null ? 'sessions' : 'subagents']++;
    group.latest = session;
    addCounts(group.row, counts);
  }
}

/** Only tokens name a model. Prompts and edits go to the only one of their session, or else of their quarter. */
function modelFinder(tallies: readonly TallyRow[]): (tally: TallyRow) => string | null {
  const only = new Map<number | 'session', string | null>();
  for (const { model, quarter } of tallies.filter((tally) => tally.model !== ''))
    for (const span of ['session', quarter] as const)
      only.set(span, only.has(span) && only.get(span) !== model ? null : model);
  return (tally) =>
    tally.model !== '' || tokensIn(tally) > 0 ? tally.model : (only.get('session') ?? only.get(tally.quarter) ?? null);
}

function isWithin({ quarter }: TallyRow, { since, until }: SessionFilter): boolean {
  if (quarter === UNDATED) return since === undefined && until === undefined;
  return (
    (since === undefined || (quarter + 1) * QUARTER_MS > since) && (until === undefined || quarter * QUARTER_MS < until)
  );
}

/** So that a session without prompts, edits or tokens still counts, when it began. */
function emptyTally({ session_id, started_at }: Session): TallyRow {
  const quarter = started_at === null ? UNDATED : Math.floor(started_at / QUARTER_MS);
  return { session_id, quarter, model: '', ...noCounts() };
}

const emptyRow = (name: string | null): StatsRow => ({ name, sessions: 0, subagents: 0, ...noCounts() });

const byName = ({ name: a }: StatsRow, { name: b }: StatsRow): number => (b === null || (a !== null && a < b) ? -1 : 1);
const byTokens = (a: StatsRow, b: StatsRow): number =>
  Number(a.name === null) - Number(b.name === null) || tokensIn(b) - tokensIn(a) || byName(a, b);

function remembered<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key) as Value;
}
