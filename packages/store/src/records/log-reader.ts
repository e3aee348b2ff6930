// Derives a stored log from its records.
//
// The records that are still in the log are derived alone, so they give what `parse` gives for the file as it now is.
// Those that vanished need the history before them, and come from a second run over all records.
import { StagedCapture, type StagedOptions } from '@memscribe/capture/staged';
import type { Adapter, CaptureEvent } from '@memscribe/core';
import { type Batch, readBatch } from './batches.ts';
import { asMetadata, type Entry, editKeyOf, entriesOf, type Outcome, outcomeOf } from './entries.ts';
import { counted, type Relations, retractionOf } from './relations.ts';

export interface LogInputs extends Omit<StagedOptions, 'resume'> {
  adapter: Adapter;
  batches: readonly Batch[];
  hasVanished: boolean;
  relations: Relations;
}

export interface Derived {
  /** As the log alone gives it, and as it counts beside the others. */
  own: Entry;
  counted: Entry;
  outcomes: Outcome[];
}

export class LogReader {
  /** Of the records that are still in the log. */
  readonly live: StagedCapture;
  readonly #inputs: LogInputs;
  readonly #withNodes: boolean;
  readonly #all: StagedCapture | null;
  readonly #taken: Set<string>;

  constructor(inputs: LogInputs, wanted: 'events' | 'nodes') {
    this.#inputs = inputs;
    this.#withNodes = wanted === 'nodes';
    this.live = new StagedCapture(inputs.adapter, inputs);
    this.#all = inputs.hasVanished ? new StagedCapture(inputs.adapter, inputs) : null;
    this.#taken = inputs.hasVanished ? liveKeysOf(inputs) : new Set();
  }

  /** Every record, in the order of the store, some at a time. */
  *[Symbol.iterator](): Generator<Derived[]> {
    const order: number[] = [];
    const vanished = new Set<number>();
    const ready = new Map<number, Derived>();
    const take = (live: CaptureEvent[], all: CaptureEvent[]): Derived[] => {
      for (const entry of entriesOf(live)) ready.set(entry.record.number, this.#derive(entry, this.live));
      for (const entry of entriesOf(all)) {
        entry.record.isVanished = vanished.has(entry.record.number);
        const derived = this.#derive(entry.record.isVanished ? this.#beside(entry) : entry, this.#all as StagedCapture);
        if (entry.record.isVanished) ready.set(entry.record.number, derived);
      }
      const waiting = order.findIndex((number) => !ready.has(number));
      return order.splice(0, waiting < 0 ? order.length : waiting).map((number) => {
        const derived = ready.get(number) as Derived;
        ready.delete(number);
        return derived;
      });
    };
    for (const batch of this.#inputs.batches) {
      const records = readBatch(batch);
      for (const { number, isVanished } of records) {
        order.push(number);
        if (isVanished) vanished.add(number);
      }
      yield take(this.live.eventsOf(records.filter((each) => !each.isVanished)), this.#all?.eventsOf(records) ?? []);
    }
    yield take(this.live.flush(), this.#all?.flush() ?? []);
  }

  #derive(own: Entry, capture: StagedCapture): Derived {
    const entry = counted(own, this.#inputs.relations);
    const events = this.#withNodes ? entry.events.filter(StagedCapture.bearsOnNodes) : [];
    const outcomes = events.map((event) => outcomeOf(capture, event));
    for (const outcome of outcomes) {
      const { event } = outcome;
      if (own.record.isVanished) {
        // A rewind that was itself taken back undoes nothing.
        const made = outcome.nodes.filter((node) => node.node !== 'retraction');
        outcome.nodes = [...made, ...made.map(({ id }) => retractionOf(event, id, 'vanish'))];
      } else if (event.kind === 'rewind' && event.provenance.record === 0) {
        outcome.nodes = outcome.nodes.concat(
          (this.#inputs.relations.undone ?? []).map((id) => retractionOf(event, id, 'rewind')),
        );
      }
    }
    return { own, counted: entry, outcomes };
  }

  /** A vanished record must not tell again what the log still tells, or have an id that the log has given anew. */
  #beside(entry: Entry): Entry {
    const events = entry.events.map((event) => {
      const id = idKeyOf(event);
      const isRetold = this.#taken.has(toldKeyOf(event) ?? '');
      const renamed = this.#taken.has(id) ? { ...event, event_id: `${event.event_id}#${entry.record.number}` } : event;
      return isRetold ? null : renamed;
    });
    const kept = events.filter((event) => event !== null);
    return { ...entry, events: kept.length > 0 ? kept : [asMetadata(entry.events[0] as CaptureEvent, 'repeat')] };
  }
}

const idKeyOf = (event: CaptureEvent): string => `id ${event.session_id} ${event.event_id}`;
const toldKeyOf = (event: CaptureEvent): string | null =>
  event.kind === 'session_start' ? `start ${event.session_id}` : editKeyOf(event);

function liveKeysOf(inputs: LogInputs): Set<string> {
  const capture = new StagedCapture(inputs.adapter, inputs);
  const keys = new Set<string>();
  for (const batch of inputs.batches) {
    for (const event of capture.eventsOf(readBatch(batch).filter((record) => !record.isVanished)))
      keys.add(idKeyOf(event)).add(toldKeyOf(event) ?? idKeyOf(event));
  }
  return keys;
}
