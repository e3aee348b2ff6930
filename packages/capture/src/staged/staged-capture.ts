import { RecordDriver } from '@memscribe/adapter-kit';
import {
  type Adapter,
  type CaptureEvent,
  type Hints,
  isNode,
  type PreparedNode,
  type SourceRecord,
} from '@memscribe/core';
import { type Arc, bearsOnNodes, Pipeline } from '@memscribe/pipeline';
import type { Redactor } from '@memscribe/redact';
import type { CaptureState } from '../checkpoint.ts';
import type { CompiledRules } from '../user-rules.ts';
import { type Misses, restoreRecent, saveRecent } from './recent-state.ts';
import { recordScreen } from './record-screen.ts';

export interface StagedOptions {
  hints: Hints;
  /** Redacts each record before anything is derived from it. `null` for records that are redacted already. */
  screen: Redactor | null;
  /** For the nodes. */
  rules: CompiledRules;
  stream?: string | undefined;
  /** The `json` of an earlier `save`. */
  resume?: string | undefined;
}

export type RecentState = ReturnType<typeof saveRecent>;

/** A capture whose stages are called one by one: records to events, and events to nodes. */
export class StagedCapture {
  /** Where any of these was among the dropped keys of a `save`, the output since resuming may be wrong. */
  readonly misses: Misses = { keys: new Set(), needsAll: false };
  readonly #driver: RecordDriver<unknown>;
  readonly #pipeline: Pipeline;
  readonly #isResumed: boolean;
  readonly #events: CaptureEvent[] = [];
  readonly #dropped: Set<string> = new Set();

  constructor(adapter: Adapter, { hints, screen, rules, stream, resume }: StagedOptions) {
    const saved = restoreRecent<CaptureState>(resume ?? '{}', this.misses);
    this.#isResumed = resume !== undefined;
    this.#pipeline = new Pipeline({ ...rules, emit: 'nodes', content: true, state: saved.pipeline });
    const redact = screen ? recordScreen(adapter, hints, screen) : undefined;
    const options = { hints, raw: true, screen: redact, stream, state: saved.driver };
    this.#driver = new RecordDriver(adapter, options, (event) => this.#events.push(event));
  }

  /** Whether a record has told which log this is. Until then no events come. */
  get isOpen(): boolean {
    return this.#driver.state !== undefined;
  }

  /** Each record's first event has its text as `raw`. */
  eventsOf(records: readonly SourceRecord[]): CaptureEvent[] {
    this.#driver.push(records);
    return this.#events.splice(0);
  }

  /** The events of the records that still wait for the log to open. */
  flush(): CaptureEvent[] {
    this.#driver.flush();
    return this.#events.splice(0);
  }

  /** The edits whose outcome the log has not told. */
  end(): CaptureEvent[] {
    this.#driver.end();
    return this.#events.splice(0);
  }

  static bearsOnNodes(event: CaptureEvent): boolean {
    return bearsOnNodes(event);
  }

  nodesOf(event: CaptureEvent): PreparedNode[] {
    if (this.#isResumed && event.kind === 'rewind' && event.to_event_id !== null) this.misses.needsAll = true;
    return this.#pipeline.push([event]).filter(isNode);
  }

  /** The prompt and the decisions that an edit would now be put down to. */
  arcOf(sessionId: string): Arc | undefined {
    return this.#pipeline.state.get(sessionId)?.arc;
  }

  /**
   * The turns to rewind to are left out. The rest holds no secret, as it comes from redacted records. A dropped key is
   * given once, however often a long log is saved.
   */
  save(): RecentState {
    const { needsAll } = this.misses;
    const arcs = Array.from(
      this.#pipeline.state,
      ([id, { arc }]) => [id, { arc, liveNodeIds: [], turns: [] }] as const,
    );
    this.misses.needsAll = needsAll;
    const { json, droppedKeys } = saveRecent({ driver: this.#driver.state, pipeline: new Map(arcs) });
    return { json, droppedKeys: droppedKeys.filter((key) => !this.#dropped.has(key) && this.#dropped.add(key)) };
  }
}
