import { findSessions, type SessionFilter, type Store } from '@memscribe/store';
import { decisionsIn, type StoredDecision } from '@memscribe/store/query/decisions';
import { dismissedIds } from '@memscribe/store/query/dismissals';
import { sessionKey, sessionTest } from '@memscribe/store/query/sessions';
import { shownText } from '@memscribe/store/query/shown';
import { newestFirst, type QuotedDecision, quote, timeOf } from './quote.ts';
import { findSupersessions, type Supersession } from './supersede.ts';

/** `since` and `until` go by the decision's own time. */
export interface DecisionQuery extends SessionFilter {
  onlyBans?: boolean | undefined;
  onlyStanding?: boolean | undefined;
  limit?: number | undefined;
}

export type Outcome =
  | { status: 'retracted'; rule_id: 'rewind' | 'vanish'; event_id: string; timestamp: string | null }
  | { status: 'superseded'; rule_id: Supersession['rule_id']; option: string; by: QuotedDecision }
  | { status: 'standing' };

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
    const passing = newestFirst(all).filter((decision) => {
      const time = timeOf(decision) ?? Number.NaN;
      return (
        wanted.has(sessionKey(decision.session)) &&
        (since === undefined || time >= since) &&
        (until === undefined || time < until) &&
        (!query.onlyBans || decision.node.is_ban) &&
        (!query.onlyStanding || !(decision.retraction || superseded.has(decision)))
      );
    });
    const decisions = passing.slice(0, query.limit).map((decision) => ({
      ...quote(store, decision),
      outcome: outcomeOf(store, decision, superseded.get(decision)),
    }));
    return { decisions, total: passing.length };
  });
}

function outcomeOf(store: Store, { retraction }: StoredDecision, supersession: Supersession | undefined): Outcome {
  if (retraction) {
    const { reason, event_id, timestamp } = retraction;
    return { status: 'retracted', rule_id: reason, event_id, timestamp };
  }
  if (!supersession) return { status: 'standing' };
  const { rule_id, option, by } = supersession;
  return { status: 'superseded', rule_id, option: shownText(store, option), by: quote(store, by) };
}
