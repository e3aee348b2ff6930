// The first pass over a session: which events make which step. It keeps no text, so a session of any size fits.
import type { CaptureEvent, EventOf } from '@memscribe/core';
import type { Store } from '@memscribe/store';
import type { Family } from '@memscribe/store/query/listing';
import { findRewound } from '@memscribe/store/query/rewound';
import { type ToldEvent, toldEvents } from '@memscribe/store/query/told-events';
import { sumOf, type Tally, tallyOf } from './tally.ts';

export type Sql = Parameters<typeof findRewound>[0];

/** A step without its text: a message, a compaction, or one response of the model with the calls that it made. */
export interface Slot {
  /** The positions of its first and last event. A result may come long after later steps. */
  first: number;
  last: number;
  ordinal: number | null;
  isVanished: boolean;
  isRewound: boolean;
  tally: Tally;
  model?: string | undefined;
  calls: { callId: string | null; eventId: string }[];
}

export interface Rewind {
  toEventId: string | null;
}

export interface Outline {
  family: Family;
  threads: Map<string, Thread>;
  /** By an event's position. */
  slotAt: (Slot | undefined)[];
}

export async function outlineOf(sql: Sql, store: Store, family: Family, withOrdinals = false): Promise<Outline> {
  const threads = new Map(family.map(({ session_id }) => [session_id, new Thread()]));
  const slotAt: Outline['slotAt'] = [];
  for await (const told of toldEvents(sql, store, family, withOrdinals)) {
    for (let [from, to] = [0, 0]; from < told.length; from = to) {
      while (to < told.length && isSameRecord(told[from] as ToldEvent, told[to] as ToldEvent)) to++;
      const record = told.slice(from, to);
      for (const slot of (threads.get(record[0]?.session ?? '') as Thread).addRecord(record)) slotAt.push(slot);
    }
  }
  if ([...threads.values()].some(({ entries }) => entries.some((entry) => 'toEventId' in entry))) {
    const rewound = await findRewound(sql, store, family);
    for (const slot of slotAt) if (slot) slot.isRewound = rewound.has(slot.first);
  }
  return { family, threads, slotAt };
}

const isSameRecord = (a: ToldEvent, b: ToldEvent): boolean =>
  a.session === b.session && a.event.provenance.record === b.event.provenance.record;

/** The response that is being put together. */
interface Response {
  slot: Slot;
  usage?: EventOf<'usage'> | undefined;
  /** Its first record had its usage, so the next response will announce itself in the same way. */
  isAnnounced: boolean;
  unanswered: Set<string | null>;
}

/** One session. */
export class Thread {
  readonly entries: (Slot | Rewind)[] = [];
  /** For each event, the latest step that had begun with or before it. */
  readonly reached: Map<string, { slot: Slot | undefined; isItsStart: boolean }> = new Map();
  /** The step that made each edit, by the edit's event. */
  readonly editors: Map<string, Slot> = new Map();
  start: EventOf<'session_start'> | undefined;
  project: CaptureEvent['project'] | undefined;
  #latest: Slot | undefined;
  #response: Response | undefined;
  readonly #callers: Map<string | null, Slot> = new Map();

  addRecord(record: readonly ToldEvent[]): (Slot | undefined)[] {
    const usage = record.map(({ event }) => event).find((event) => event.kind === 'usage');
    if (usage && this.#isAnotherResponse(usage)) this.#response = undefined;
    return record.map((told) => {
      const { event, position } = told;
      if (!this.project?.cwd) this.project = event.project;
      const slot = this.#slotFor(told, usage !== undefined);
      if (slot) Object.assign(slot, { last: position, tally: sumOf([slot.tally, tallyOf(event)]) });
      if (slot && 'model' in event) slot.model ??= event.model ?? undefined;
      if (slot && event.kind === 'file_edit') this.editors.set(event.event_id, slot);
      this.reached.set(event.event_id, { slot: this.#latest, isItsStart: this.#latest?.first === position });
      return slot;
    });
  }

  #isAnotherResponse({ response_id }: EventOf<'usage'>): boolean {
    const known = this.#response?.usage;
    return known !== undefined && (response_id === null || known.response_id !== response_id);
  }

  #slotFor(told: ToldEvent, hasUsage: boolean): Slot | undefined {
    const { event } = told;
    switch (event.kind) {
      case 'session_start':
        this.start ??= event;
        return undefined;
      case 'rewind':
        if (!told.isVanished) this.entries.push({ toEventId: event.to_event_id });
        this.#response = undefined;
        return undefined;
      case 'user_turn':
      case 'compaction':
        return this.#open(told);
      case 'assistant_turn':
      case 'tool_call':
      case 'usage':
        return this.#respond(told, hasUsage);
      case 'tool_result':
        this.#response?.unanswered.delete(event.call_id);
        return this.#callers.get(event.call_id) ?? this.#open(told);
      case 'file_edit':
      case 'commit':
        return this.#callers.get(event.call_id) ?? this.#response?.slot ?? this.#open(told);
      case 'user_choice':
        return this.#open(told);
      default:
        return undefined;
    }
  }

  #respond(told: ToldEvent, hasUsage: boolean): Slot {
    const { event } = told;
    const response =
      this.#response && !isOver(this.#response, told, hasUsage)
        ? this.#response
        : { slot: this.#open(told), isAnnounced: hasUsage, unanswered: new Set<string | null>() };
    this.#response = response;
    if (event.kind === 'usage') this.#response.usage = event;
    if (event.kind === 'tool_call') {
      response.slot.calls.push({ callId: event.call_id, eventId: event.event_id });
      response.unanswered.add(event.call_id);
      this.#callers.set(event.call_id, response.slot);
    }
    return response.slot;
  }

  #open({ position, ordinal, isVanished }: ToldEvent): Slot {
    const slot = { first: position, last: position, ordinal, isVanished, isRewound: false, tally: {}, calls: [] };
    this.entries.push(slot);
    this.#latest = slot;
    this.#response = undefined;
    return slot;
  }
}

/** The model is asked again once its calls are answered. Claude Code, though, runs a call while the next still streams. */
function isOver({ slot, usage, isAnnounced, unanswered }: Response, told: ToldEvent, hasUsage: boolean): boolean {
  const { kind } = told.event;
  if (slot.isVanished !== told.isVanished) return true;
  if (kind === 'usage' || (hasUsage && (usage !== undefined || isAnnounced))) return false;
  return slot.calls.length > 0 && unanswered.size === 0 && (kind === 'assistant_turn' || !isAnnounced);
}
