// A subagent works for the turn of its parent that was running when it got its task.
import { type NodeOf, stableId } from '@memscribe/core';
import type { Sql } from '../engines/engine.ts';
import type { TurnRow } from '../harvest/harvest.ts';

/** A prompt, and the decisions that were in force under it. */
export interface Arc {
  session_id: string;
  prompt_event_id: string | null;
  decision_ids: string[];
}

type Turn = Pick<TurnRow, 'event_id' | 'at' | 'prompt_event_id' | 'decision_ids'>;
interface Thread {
  parent: string | null;
  turns: Turn[];
}

export class Lineage {
  readonly #sql: Sql;
  readonly #threads: Map<string, Thread> = new Map();

  constructor(sql: Sql) {
    this.#sql = sql;
  }

  /** The arcs above a prompt of a subagent, its parent's first. None where the logs have no times to tell by. */
  async above(source: string, session: string, promptEventId: string | null): Promise<Arc[]> {
    const arcs: Arc[] = [];
    let thread = await this.#threadOf(source, session);
    let prompt = promptEventId;
    while (thread.parent !== null && !arcs.some(({ session_id }) => session_id === thread.parent)) {
      const session_id = thread.parent;
      const asked = thread.turns.find(({ event_id }) => event_id === prompt)?.at ?? null;
      thread = await this.#threadOf(source, session_id);
      const turn = thread.turns.findLast(({ at }) => asked !== null && at !== null && at <= asked);
      if (!turn) break;
      prompt = turn.prompt_event_id;
      arcs.push({ session_id, prompt_event_id: prompt, decision_ids: turn.decision_ids.split(' ').filter(Boolean) });
    }
    return arcs;
  }

  /** From the decisions of those arcs to an episode of a subagent. */
  async bindingsOf({
    source,
    session_id,
    event_id,
    prompt_event_id,
    timestamp,
    id: to,
  }: NodeOf<'episode'>): Promise<NodeOf<'binding'>[]> {
    const decisions = (await this.above(source, session_id, prompt_event_id)).flatMap((arc) => arc.decision_ids);
    return decisions.map((from) => ({
      ...{
        node: 'binding',
        id: stableId(source, session_id, event_id, 'binding', from),
        source,
        session_id,
        timestamp,
      },
      ...{ fact_status: 'deterministically_derived', from, to, relation: 'produced', rule_id: 'subagent' },
    }));
  }

  async #threadOf(source: string, session: string): Promise<Thread> {
    const known = this.#threads.get(`${source} ${session}`);
    if (known) return known;
    const where = 'WHERE s.session_id = ? AND s.source = ?';
    const rows = await this.#sql.all<{ parent: string | null }>(
      `SELECT max(parent_session_id) AS parent FROM sessions s ${where}`,
      session,
      source,
    );
    const turns = await this.#sql.all<Turn>(
      `SELECT event_id, at, prompt_event_id, decision_ids FROM counted_sessions s
       JOIN turns t ON t.log = s.log AND t.session_id = s.session_id ${where} AND at IS NOT NULL ORDER BY at, record, position`,
      ...[session, source],
    );
    const thread = { parent: rows[0]?.parent ?? null, turns };
    this.#threads.set(`${source} ${session}`, thread);
    return thread;
  }
}
