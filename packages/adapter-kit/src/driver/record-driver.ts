import {
  type Adapter,
  type CaptureEvent,
  type Envelope,
  type EventBody,
  type Hints,
  type JsonObject,
  type Provenance,
  type RecordPlace,
  type SessionFacts,
  type SourceRecord,
  stableId,
} from '@memscribe/core';
import { fileEdits, metadata, unknown } from '../bodies.ts';
import { type DecodedRecord, decodeRecord } from './decode-record.ts';
import { claimId, type DriverState, enterSession, type SessionState } from './driver-state.ts';
import { eventIds, isUsableId, positionalId } from './event-ids.ts';
import { LogHead } from './log-head.ts';
import { removePrivateFields } from './private-fields.ts';

/** How the reason begins where an adapter has thrown. */
export const ADAPTER_FAILED = 'the adapter failed';

const DECODED_AT_ONCE = 256;

export interface DriverOptions<State> {
  hints: Hints;
  /** Whether each record's text goes on its first event. */
  raw: boolean;
  /** Where only nodes are wanted: the events to build for them. Their ids are as ever, and their `seq` is not. */
  forNodes?: ((body: EventBody) => boolean) | undefined;
  /** Changes a record's text, without its private fields, before the adapter sees it. */
  screen?: ((text: string, isJson: boolean) => string) | undefined;
  /** The log's `stream`, where that was settled by an earlier reading. */
  stream?: string | undefined;
  /** Where an earlier driver stopped. */
  state?: DriverState<State> | undefined;
}

interface Entry {
  place: RecordPlace;
  session: SessionState;
  eventId: string;
  isRepeat: boolean;
}

/** Turns the records of one log into events, and keeps the five rules whatever the adapter does. */
export class RecordDriver<State> {
  readonly #adapter: Adapter<State>;
  readonly #options: DriverOptions<State>;
  readonly #emit: (event: CaptureEvent) => void;
  #state: DriverState<State> | undefined;
  /** Records before the one that opens the log. They need its session id. */
  #waiting: SourceRecord[] = [];
  readonly #head = new LogHead();

  constructor(adapter: Adapter<State>, options: DriverOptions<State>, emit: (event: CaptureEvent) => void) {
    this.#adapter = adapter;
    this.#options = options;
    this.#emit = emit;
    this.#state = options.state;
  }

  /** `undefined` until the log is open. Before that, nothing was emitted and nothing is worth saving. */
  get state(): DriverState<State> | undefined {
    return this.#state;
  }

  /** One stage runs over many records before the next begins, which keeps its code in the processor's cache. */
  push(records: readonly SourceRecord[]): void {
    for (let start = 0; start < records.length; start += DECODED_AT_ONCE) {
      const batch = records.slice(start, start + DECODED_AT_ONCE);
      const decoded = batch.map((record) => decodeRecord(record, this.#adapter));
      if (this.#options.screen) this.#screen(batch, decoded, this.#options.screen);
      batch.forEach((record, index) => {
        this.#take(record, decoded[index] as DecodedRecord);
      });
    }
  }

  /** Stops waiting for a record that opens the log. */
  flush(): void {
    if (this.#waiting.length > 0) this.#open(undefined);
  }

  /** The log is over, so edits that still await their result are `unconfirmed`. */
  end(): void {
    this.flush();
    const state = this.#state;
    if (!state) return;
    for (const session of state.sessions.values()) {
      const edits = [...session.calls].flatMap(([callId, call]) => fileEdits(callId, 'unconfirmed', call.edits ?? []));
      session.calls.clear();
      edits.forEach((edit, index) => {
        this.#emit(this.#envelop(edit, positionalId(state.stream, 'end', index), null, session, state));
      });
    }
  }

  #screen(records: SourceRecord[], decoded: DecodedRecord[], screen: (text: string, isJson: boolean) => string): void {
    records.forEach((record, index) => {
      const found = decoded[index] as DecodedRecord;
      const own = this.#withoutPrivateFields(record, found);
      const text = own === null ? null : screen(own, found.isJson === true);
      if (text === record.text) return;
      records[index] = { ...record, text };
      decoded[index] = decodeRecord({ ...record, text }, this.#adapter);
    });
  }

  #take(record: SourceRecord, decoded: DecodedRecord): void {
    if (this.#state) {
      this.#read(record, decoded, this.#state);
      return;
    }
    this.#waiting.push(record);
    this.#head.add(record);
    const opening = decoded.values.find((value) => this.#adapter.streamKey(value) !== null);
    if (opening || this.#head.isFull) this.#open(opening);
  }

  #open(opening: JsonObject | undefined): void {
    const adapter = this.#adapter;
    const key = opening ? adapter.streamKey(opening) : (this.#waiting[0]?.text ?? null);
    const createState = (): State => adapter.createState(opening ?? {}, this.#options.hints);
    const place = adapter.locate(opening ?? {}, createState());
    const state: DriverState<State> = {
      stream: this.#options.stream ?? stableId(adapter.source, key),
      records: 0,
      line: null,
      byteOffset: null,
      openedAt: place.timestamp,
      sessions: new Map(),
      adapter: createState(),
    };
    enterSession(state, place);
    this.#state = state;
    for (const record of this.#waiting.splice(0)) this.#read(record, decodeRecord(record, adapter), state);
  }

  #read(record: SourceRecord, decoded: DecodedRecord, state: DriverState<State>): void {
    state.records = (record.number ?? state.records) + 1;
    state.line = record.line;
    state.byteOffset = record.byte_offset;
    const events: CaptureEvent[] = [];
    if (decoded.problem !== null) events.push(this.#damage(decoded.problem, decoded.values.length, state));
    let text: string | null | undefined;
    for (let position = 0; position < decoded.values.length; position++) {
      const value = decoded.values[position] as JsonObject;
      try {
        const entry = this.#enter(value, position, state);
        if (!entry) continue;
        text ??= this.#withoutPrivateFields(record, decoded);
        this.#tell(value, entry, state, events);
      } catch (error) {
        events.push(this.#damage(`${ADAPTER_FAILED}: ${String(error)}`, position, state));
      }
    }
    if (events.length === 0) return;
    const carrier = this.#options.raw ? events[0] : events.find((event) => event.kind === 'unknown');
    text ??= this.#withoutPrivateFields(record, decoded);
    if (carrier && text !== null) carrier.raw = text;
    for (const event of events) this.#emit(event);
  }

  #withoutPrivateFields({ text }: SourceRecord, decoded: DecodedRecord): string | null {
    const { privateFields } = this.#adapter;
    return text !== null && privateFields ? removePrivateFields(text, decoded, privateFields) : text;
  }

  #damage(reason: string, position: number, state: DriverState<State>): CaptureEvent {
    const session = enterSession(state, this.#adapter.locate({}, state.adapter));
    return this.#envelop(
      unknown(reason),
      positionalId(state.stream, state.records - 1, position),
      null,
      session,
      state,
    );
  }

  /** Finds the record's session and id. `null` where it need not be read. */
  #enter(value: JsonObject, position: number, state: DriverState<State>): Entry | null {
    const place = this.#adapter.locate(value, state.adapter);
    const session = enterSession(state, place);
    const claim = isUsableId(place.id) ? claimId(session, place.id, place.timestamp) : 'taken';
    const isRepeat = claim === 'repeat';
    const maySkip = this.#options.forNodes !== undefined && session.isStarted;
    if (maySkip && (isRepeat || this.#adapter.isQuiet?.(value, session.calls, state.adapter))) return null;
    const eventId = claim === 'new' && place.id ? place.id : positionalId(state.stream, state.records - 1, position);
    return { place, session, eventId, isRepeat };
  }

  #tell(value: JsonObject, entry: Entry, state: DriverState<State>, events: CaptureEvent[]): void {
    const { place, session, eventId, isRepeat } = entry;
    const context = {
      state: state.adapter,
      sessionId: session.id,
      eventId,
      cwd: session.project.cwd,
      calls: session.calls,
    };
    let bodies = isRepeat ? [metadata('repeat')] : this.#adapter.toEvents(value, context);
    if (bodies.length === 0) bodies = [unknown('a record that says nothing')];
    if (!session.isStarted && bodies[0]?.kind !== 'unknown') {
      session.isStarted = true;
      bodies = [sessionStart(place.session), ...bodies];
    }
    let ids: string[] | undefined;
    for (let index = 0; index < bodies.length; index++) {
      const body = bodies[index] as EventBody;
      if (this.#options.forNodes?.(body) === false) continue;
      ids ??= eventIds(eventId, bodies);
      events.push(this.#envelop(body, ids[index] ?? eventId, place, session, state));
    }
  }

  #envelop(
    body: EventBody,
    id: string,
    place: RecordPlace | null,
    session: SessionState,
    state: DriverState,
  ): CaptureEvent {
    const opensLog = body.kind === 'session_start' && state.sessions.size === 1;
    const provenance: Provenance = {
      byte_offset: state.byteOffset,
      line: state.line,
      record: state.records - 1,
      stream: state.stream,
    };
    const envelope: Envelope = {
      schema_version: 1,
      source: this.#adapter.source,
      variant: session.variant,
      session_id: session.id,
      seq: session.nextSeq++,
      event_id: id,
      parent_id: place?.parent_id ?? null,
      timestamp: place?.timestamp ?? (opensLog ? state.openedAt : null),
      project: session.project,
      provenance,
    };
    return Object.assign(envelope, body);
  }
}

function sessionStart({ tool_version, parent_session_id, parent_call_id, continues }: SessionFacts): EventBody {
  return { kind: 'session_start', tool_version, parent_session_id, parent_call_id, continues };
}
