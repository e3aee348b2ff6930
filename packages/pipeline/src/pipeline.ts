import type { CaptureEvent, CaptureItem, EventBody, EventOf, NodeOf, PreparedNode } from '@memscribe/core';
import type { Redactor } from '@memscribe/redact';
import { createSessionArcs, enterTurn, rewindTo, roleOf, type SessionArcs } from './arcs.ts';
import { type CustomGateRule, gate } from './gate/gate.ts';
import { bindingNode, choiceNode, conversationNode, decisionNode, episodeNode, retractionNode } from './nodes.ts';
import { ownWords } from './own-words.ts';
import { redactFields } from './redact-event.ts';
import { withoutContent } from './without-content.ts';

export type Emit = 'all' | 'events' | 'nodes';

/** By session id. Plain data: ids and counters. */
export type PipelineState = Map<string, SessionArcs>;

export interface PipelineOptions {
  emit: Emit;
  /** `null` leaves secrets in. */
  redactor: Redactor | null;
  gateRules: readonly CustomGateRule[];
  /** `false` drops all text, after the nodes are derived from it. */
  content: boolean;
  state?: PipelineState | undefined;
}

/** Redact, gate, segment, bind, prepare. A node follows the event that settles it, and is never revised. */
export class Pipeline {
  readonly state: PipelineState;
  readonly #options: PipelineOptions;

  constructor(options: PipelineOptions) {
    this.#options = options;
    this.state = options.state ?? new Map();
  }

  /** What is to leave for these events. All are redacted before any is gated, which is quicker than taking turns. */
  push(unredacted: readonly CaptureEvent[]): CaptureItem[] {
    const { emit, redactor, gateRules, content } = this.#options;
    const needed = emit === 'nodes' ? unredacted.filter(bearsOnNodes).map(quotable) : unredacted;
    const events = redactor ? needed.map((event) => redactFields(event, redactor)) : needed;
    const items: CaptureItem[] = [];
    for (const event of events) {
      if (emit !== 'nodes') items.push(event);
      if (emit === 'events' || !bearsOnNodes(event)) continue;
      const session = this.#sessionOf(event);
      for (const node of nodesOf(event, session, gateRules)) {
        if (node.node !== 'retraction') session.liveNodeIds.push(node.id);
        items.push(node);
      }
    }
    return content ? items : items.map(withoutContent);
  }

  #sessionOf(event: CaptureEvent): SessionArcs {
    let session = this.state.get(event.session_id);
    if (!session) {
      // A session that takes over at an event of this log goes on with that event's turn.
      const from = event.kind === 'session_start' && event.continues?.event_id ? event.continues.session_id : '';
      session = createSessionArcs(this.state.get(from));
      this.state.set(event.session_id, session);
    }
    return session;
  }
}

/** No node quotes a turn's parts, or an injected turn, which counts only as a place to rewind to. */
function quotable(event: CaptureEvent): CaptureEvent {
  return event.kind === 'user_turn'
    ? { ...event, parts: [], text: event.origin === 'injected' ? '' : event.text }
    : event;
}

/** No other event need be built, or redacted, for the nodes alone. */
export function bearsOnNodes(event: EventBody): boolean {
  switch (event.kind) {
    case 'tool_result':
      return event.user_feedback !== null;
    case 'file_edit':
      return event.status === 'applied';
    case 'session_start':
      return event.continues !== null;
    default:
      return event.kind === 'user_turn' || event.kind === 'user_choice' || event.kind === 'rewind';
  }
}

function nodesOf(event: CaptureEvent, session: SessionArcs, gateRules: readonly CustomGateRule[]): PreparedNode[] {
  switch (event.kind) {
    case 'file_edit':
      return editNodes(event, session);
    case 'rewind':
      if (event.to_event_id === null) return [];
      return rewindTo(session, event.to_event_id).map((target, ordinal) => retractionNode(event, target, ordinal));
    case 'user_choice':
      return joinArc([choiceNode(event)], session);
    default:
      if (event.kind === 'user_turn') enterTurn(session, event);
      return wordNodes(event, session, gateRules);
  }
}

function wordNodes(event: CaptureEvent, session: SessionArcs, gateRules: readonly CustomGateRule[]): PreparedNode[] {
  const words = ownWords(event);
  if (!words) return [];
  const { markers, decisions } = gate(words, gateRules);
  if (markers.length === 0) return [];
  const nodes = decisions.map((decision, ordinal) => decisionNode(event, decision, ordinal));
  const isAside = event.kind === 'user_turn' && roleOf(event) === 'aside';
  return [conversationNode(event, words, markers), ...(isAside ? nodes : joinArc(nodes, session))];
}

function joinArc(decisions: NodeOf<'decision'>[], { arc }: SessionArcs): NodeOf<'decision'>[] {
  for (const { id } of decisions) arc.decisionIds.push(id);
  return decisions;
}

function editNodes(event: EventOf<'file_edit'>, { arc }: SessionArcs): PreparedNode[] {
  const episode = episodeNode(event, arc.promptEventId);
  const bindings = arc.decisionIds.map((from, ordinal) =>
    bindingNode(event, ordinal, {
      from,
      to: episode.id,
      rule_id: ordinal < arc.carried ? 'continuation' : 'same-turn',
    }),
  );
  return [episode, ...bindings];
}
