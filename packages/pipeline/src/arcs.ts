// An arc is a prompt with the bare continuations that follow it. Its decisions are bound to its edits.
import type { EventOf } from '@memscribe/core';
import { isBareContinuation } from './continuation.ts';

export interface Arc {
  promptEventId: string | null;
  decisionIds: string[];
  /** How many of the decisions were made before the current turn. */
  carried: number;
}

/** What the pipeline keeps of a session. Plain data. */
export interface SessionArcs {
  arc: Arc;
  /** The nodes that no rewind has undone, in order. */
  liveNodeIds: string[];
  /** The turns that a rewind can go back to, in order. */
  turns: TurnMark[];
}

/** How things stood just before a turn. */
interface TurnMark {
  eventId: string;
  liveNodes: number;
  /** `null` where the turn stayed in the arc before it. */
  previousArc: Arc | null;
  decisions: number;
  carried: number;
}

export function createSessionArcs(continued?: SessionArcs): SessionArcs {
  const arc = continued ? structuredClone(continued.arc) : { promptEventId: null, decisionIds: [], carried: 0 };
  return { arc, liveNodeIds: [], turns: [] };
}

export function enterTurn(session: SessionArcs, turn: EventOf<'user_turn'>): void {
  const { arc } = session;
  const role = roleOf(turn);
  const opensArc = role === 'prompt' || (role !== 'aside' && arc.promptEventId === null);
  session.turns.push({
    eventId: turn.event_id,
    liveNodes: session.liveNodeIds.length,
    previousArc: opensArc ? arc : null,
    decisions: arc.decisionIds.length,
    carried: arc.carried,
  });
  if (opensArc) session.arc = { promptEventId: turn.event_id, decisionIds: [], carried: 0 };
  else if (role === 'continuation') arc.carried = arc.decisionIds.length;
}

/** An aside is for the program and not for the agent: `/model`, `!ls`. */
export function roleOf(turn: EventOf<'user_turn'>): 'prompt' | 'continuation' | 'interjection' | 'aside' {
  if (turn.origin === 'injected' || turn.command === 'local' || turn.command === 'shell') return 'aside';
  if (turn.mid_turn) return 'interjection';
  return turn.command === 'menu' || isBareContinuation(turn.text) ? 'continuation' : 'prompt';
}

/** Goes back to just before a turn, and gives the nodes that this undoes. */
export function rewindTo(session: SessionArcs, eventId: string): string[] {
  const index = session.turns.findLastIndex((turn) => turn.eventId === eventId);
  const undone = index < 0 ? [] : session.turns.splice(index);
  const [target] = undone;
  if (!target) return [];
  const arc = undone.find((turn) => turn.previousArc)?.previousArc ?? session.arc;
  session.arc = { ...arc, decisionIds: arc.decisionIds.slice(0, target.decisions), carried: target.carried };
  return session.liveNodeIds.splice(target.liveNodes);
}
