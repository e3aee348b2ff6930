import { findSessions, type SessionFilter, type Store } from '@memscribe/store';
import { decisionsIn, type StoredDecision } from '@memscribe/store/query/decisions';
import { dismissedIds } from '@memscribe/store/query/dismissals';
import { sessionKey, sessionTest } from '@memscribe/store/query/sessions';
import { shownText } from '@memscribe/store/query/shown';
import { countLines, type Lines } from './lines.ts';
import { newestFirst, type QuotedDecision, quote, timeOf } from './quote.ts';
import { findSupersessions, type Supersession } from './supersede.ts';

/** `since` and `until` go by the decision's own time. */
export interface DecisionQuery extends SessionFilter {
  onlyBans?: boolean | undefined;
  onlyStanding?: boolean | undefined;
  /** Spares reading the checkout. */
  withoutLines?: boolean | undefined;
  limit?: number | undefined;
}

export type Outcome =
  | { status: 'retracted'; rule_id: 'rewind' | 'vanish'; event_id: string; timestamp: string | null }
  | { status: 'superseded'; rule_id: Supersession['rule_id']; option: string; by: QuotedDecision }
  /** `lines` is `null` where the checkout is not here. */
  | { status: 'standing'; lines: Lines | null };

export interface ListedDecision extends QuotedDecision {
  outcome: Outcome;
}

export interface DecisionList {
  /** Newest first. */
  decisions: ListedDecision[];
  /** How many there are without the limit. */
  total: number;
}

/** A dismissed decision is never among them. One that a filter leaves out still supersedes others. */
export function listDecisions(store: Store, query: DecisionQuery = {}): Promise<DecisionList> {
  const { project, source, capturedBy, sessions: ids = [], since, until } = query;
  return store.engine.read(async (sql) => {
    const sessions = await findSessions(sql, { project });
    const named = ids.length > 0 ? await findSessions(sql, { sessions: ids }) : sessions;
    const wanted = new Set(named.filter(sessionTest({ source, capturedBy })).map(sessionKey));
    const dismissed = await dismissedIds(sql);
    const all = (await decisionsIn(sql, sessions)).filter(({ node }) => !dismissed.has(node.id));
    const superseded = findSupersessions(all);
    const stands = (decision: StoredDecision): boolean => !decision.retraction && !superseded.has(decision);
    const passing = newestFirst(all).filter((decision) => {
      const time = timeOf(decision) ?? Number.NaN;
      return (
        wanted.has(sessionKey(decision.session)) &&
        (since === undefined || time >= since) &&
        (until === undefined || time < until) &&
        (!query.onlyBans || decision.node.is_ban) &&
        (!query.onlyStanding || stands(decision))
      );
    });
    const shown = passing.slice(0, query.limit);
    const counted = query.withoutLines ? [] : shown.filter(stands);
    const lines = await countLines(sql, store, counted, sessions, project ?? '.');
    const decisions = shown.map((decision) => ({
      ...quote(store, decision),
      outcome: endOf(store, decision, superseded.get(decision)) ?? {
        status: 'standing' as const,
        lines: lines.get(decision.node.id) ?? null,
      },
    }));
    return { decisions, total: passing.length };
  });
}

function endOf(store: Store, { retraction }: StoredDecision, supersession: Supersession | undefined): Outcome | null {
  if (retraction) {
    const { reason, event_id, timestamp } = retraction;
    return { status: 'retracted', rule_id: reason, event_id, timestamp };
  }
  if (!supersession) return null;
  const { rule_id, option, by } = supersession;
  return { status: 'superseded', rule_id, option: shownText(store, option), by: quote(store, by) };
}
