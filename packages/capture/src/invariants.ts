import { ADAPTER_FAILED } from '@memscribe/adapter-kit';
import { type CaptureEvent, type CaptureItem, isNode, type PreparedNode } from '@memscribe/core';

export type Rule = 'deterministic' | 'no inference' | 'lossless' | 'monotonic' | 'never throws';

export interface Violation {
  rule: Rule;
  message: string;
}

/** Checks the events and nodes of one log, as they come, for all that the five rules let a reader see. */
export class InvariantChecker {
  /** The first violation of each rule. */
  readonly violations: Violation[] = [];
  readonly #sessions = new Map<string, { lastSeq: number; eventIds: Set<string> }>();
  readonly #nodeIds = new Set<string>();
  #lastRecord = -1;
  #editsWithoutEpisode = 0;

  add(item: CaptureItem): void {
    if (isNode(item)) this.#addNode(item);
    else this.#addEvent(item);
  }

  /** `records` is how many the log has. */
  end(records: number): void {
    this.require(this.#lastRecord === records - 1, 'lossless', `record ${this.#lastRecord + 1} gave no event`);
    this.require(this.#editsWithoutEpisode === 0, 'no inference', 'episodes and applied edits differ in number');
  }

  require(holds: boolean, rule: Rule, message: string): void {
    if (!holds && !this.violations.some((each) => each.rule === rule)) this.violations.push({ rule, message });
  }

  #addEvent(event: CaptureEvent): void {
    const { record } = event.provenance;
    const session = this.#sessions.get(event.session_id) ?? { lastSeq: -1, eventIds: new Set() };
    this.#sessions.set(event.session_id, session);
    this.require(
      event.seq > session.lastSeq && record >= this.#lastRecord,
      'monotonic',
      `record ${record} is out of order`,
    );
    this.require(!session.eventIds.has(event.event_id), 'monotonic', `record ${record} repeats an event id`);
    this.require(record <= this.#lastRecord + 1, 'lossless', `record ${this.#lastRecord + 1} gave no event`);
    if (event.kind === 'unknown') {
      this.require(!event.reason.startsWith(ADAPTER_FAILED), 'never throws', `the adapter threw on record ${record}`);
    }
    if (event.kind === 'file_edit' && event.status === 'applied') this.#editsWithoutEpisode++;
    session.lastSeq = event.seq;
    session.eventIds.add(event.event_id);
    this.#lastRecord = record;
  }

  #addNode(node: PreparedNode): void {
    const isFact = node.fact_status === 'observed' || node.fact_status === 'deterministically_derived';
    this.require(isFact, 'no inference', `node ${node.id} is ${node.fact_status}`);
    this.require(this.#hasEvidence(node), 'no inference', `node ${node.id} points to nothing before it`);
    this.require(!this.#nodeIds.has(node.id), 'monotonic', `node ${node.id} repeats`);
    if (node.node === 'episode') this.#editsWithoutEpisode--;
    this.#nodeIds.add(node.id);
  }

  #hasEvidence(node: PreparedNode): boolean {
    if (node.node === 'binding') return this.#nodeIds.has(node.from) && this.#nodeIds.has(node.to);
    if (node.node === 'retraction' && !this.#nodeIds.has(node.target)) return false;
    if (node.node === 'conversation' && !node.markers.every((m) => node.text.startsWith(m.matched_text, m.offset)))
      return false;
    return this.#sessions.get(node.session_id)?.eventIds.has(node.event_id) === true;
  }
}
