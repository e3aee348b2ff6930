// Lines up what a log holds now with what the store has of it, by the records' ids and texts, never by position.
import { type CaptureEvent, type EventOf, tryParseJson } from '@memscribe/core';
import { digestOf } from '../records/digests.ts';
import { type Entry, editKeyOf, ownIdOf } from '../records/entries.ts';

/** As much of a record as it takes to know it again. */
export interface Sketch {
  session: string;
  number: number;
  id: string | null;
  digest: string;
  kind: CaptureEvent['kind'];
  timestamp: string | null;
  isPrompt: boolean;
  isVanished: boolean;
  /** It is no JSON. */
  isTorn: boolean;
  /** The keys of the edits that it has applied, and every key under which it tells of an edit. */
  edits: readonly string[];
  toldEdits: readonly string[];
}

const NO_EDITS: readonly string[] = [];

export function sketchOf(entry: Entry): Sketch {
  const { session, events, record } = entry;
  const main = events.find(({ kind }) => kind !== 'session_start' && kind !== 'rewind') ?? (events[0] as CaptureEvent);
  const id = ownIdOf(entry);
  const edits = events.filter((event) => event.kind === 'file_edit');
  // VS Code shows an edit first, and names its call only when the request is over.
  const inRecord = ({ path }: EventOf<'file_edit'>): string => `${session} ${id} ${path}`;
  const keyOf = (edit: EventOf<'file_edit'>): string => (edit.call_id !== null && editKeyOf(edit)) || inRecord(edit);
  return {
    session,
    number: record.number,
    id,
    digest: digestOf(record.text ?? record.problem ?? ''),
    kind: main.kind,
    timestamp: main.timestamp,
    isPrompt: main.kind === 'user_turn' && main.origin !== 'injected',
    isVanished: record.isVanished,
    isTorn: main.kind === 'unknown' && tryParseJson(record.text ?? '') === undefined,
    edits: edits.length > 0 ? edits.filter(({ status }) => status === 'applied').map(keyOf) : NO_EDITS,
    toldEdits: edits.length > 0 ? edits.flatMap((edit) => [keyOf(edit), inRecord(edit)]) : NO_EDITS,
  };
}

/** One record of the merged log: its index among the stored ones, among the fresh ones, or both. */
export type Pair = { stored: number; fresh: number | null } | { stored: null; fresh: number };

/** Every record of both sides, once. One that is only stored follows the record that it followed before. */
export function reconcile(stored: readonly Sketch[], fresh: readonly Sketch[]): Pair[] {
  const matching = new Matching(stored, fresh);
  const edits = new Set(fresh.flatMap((sketch) => sketch.toldEdits));
  // A record that is written over by one without its edit has vanished, whatever the id says.
  const mayChange = (sketch: Sketch): boolean => sketch.edits.every((edit) => edits.has(edit));
  const isNameless = (sketch: Sketch): boolean => sketch.id === null;

  matching.by(({ id, digest }) => id && `${id} ${digest}`);
  matching.by(({ digest }) => digest);
  matching.by(({ session, id }) => id && `${session} ${id}`, mayChange);
  // A tool that respells its log keeps the times.
  matching.by(({ session, kind, timestamp }) => timestamp && `${session} ${kind} ${timestamp}`, isNameless);
  matching.withinTurns((sketch) => isNameless(sketch) && !sketch.isVanished && sketch.timestamp === null);

  const after = matching.unmatchedByPredecessor();
  const alone = (index: number): Pair[] => (after.get(index) ?? []).map((each) => ({ stored: each, fresh: null }));
  const pairs = fresh.flatMap((_, index): Pair[] => {
    const match = matching.storedOf[index];
    return match === undefined ? [{ stored: null, fresh: index }] : [{ stored: match, fresh: index }, ...alone(index)];
  });
  return [...alone(-1), ...pairs];
}

class Matching {
  readonly storedOf: (number | undefined)[] = [];
  readonly #freshOf: Map<number, number> = new Map();
  readonly #stored: readonly Sketch[];
  readonly #fresh: readonly Sketch[];

  constructor(stored: readonly Sketch[], fresh: readonly Sketch[]) {
    this.#stored = stored;
    this.#fresh = fresh;
  }

  /** Matches those that have the same key, in order. A record that is still there goes before one that vanished. */
  by(keyOf: (sketch: Sketch) => string | null, mayMatch: (stored: Sketch) => boolean = () => true): void {
    const stacks = new Map<string, number[]>();
    for (const isVanished of [true, false]) {
      for (let index = this.#stored.length - 1; index >= 0; index--) {
        const sketch = this.#stored[index] as Sketch;
        const key = sketch.isVanished === isVanished && !this.#freshOf.has(index) && mayMatch(sketch) && keyOf(sketch);
        if (key) pushTo(stacks, key, index);
      }
    }
    this.#fresh.forEach((sketch, index) => {
      if (this.storedOf[index] === undefined) this.#join(stacks.get(keyOf(sketch) ?? '')?.pop(), index);
    });
  }

  /** Where there is neither id nor time, a record is the one of its kind that stood in its place in the same turn. */
  withinTurns(mayMatch: (stored: Sketch) => boolean): void {
    for (const [predecessor, run] of this.unmatchedByPredecessor()) {
      run.every((stored, step) => {
        const fresh = predecessor + 1 + step;
        const [before, now] = [this.#stored[stored] as Sketch, this.#fresh[fresh]];
        const isSame =
          this.storedOf[fresh] === undefined && !before.isPrompt && mayMatch(before) && now?.kind === before.kind;
        if (isSame) this.#join(stored, fresh);
        return isSame;
      });
    }
  }

  /** By the fresh index of the last matched record before them, or -1. */
  unmatchedByPredecessor(): Map<number, number[]> {
    const runs = new Map<number, number[]>();
    let predecessor = -1;
    this.#stored.forEach((_, index) => {
      const fresh = this.#freshOf.get(index);
      if (fresh === undefined) pushTo(runs, predecessor, index);
      else predecessor = fresh;
    });
    return runs;
  }

  #join(stored: number | undefined, fresh: number): void {
    if (stored === undefined) return;
    this.storedOf[fresh] = stored;
    this.#freshOf.set(stored, fresh);
  }
}

function pushTo<Key>(lists: Map<Key, number[]>, key: Key, index: number): void {
  const list = lists.get(key);
  if (list) list.push(index);
  else lists.set(key, [index]);
}
