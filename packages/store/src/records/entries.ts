import type { StagedCapture } from '@memscribe/capture/staged';
import type { CaptureEvent, PreparedNode } from '@memscribe/core';
import type { StoredRecord } from './batches.ts';
import { keyOf } from './digests.ts';

/** A redacted record, with its events. Its text is not on them. */
export interface Entry {
  record: StoredRecord;
  session: string;
  events: CaptureEvent[];
}

/** What an event has done to its session's nodes. */
export interface Outcome {
  event: CaptureEvent;
  nodes: PreparedNode[];
  /** The prompt and the decisions that are in force after it. */
  promptEventId: string | null;
  decisionIds: readonly string[];
}

export function entriesOf(events: readonly CaptureEvent[]): Entry[] {
  const entries: Entry[] = [];
  let entry: Entry | undefined;
  for (const event of events) {
    const { record: number, line, byte_offset } = event.provenance;
    if (entry?.record.number !== number) {
      const record: StoredRecord = { number, isVanished: false, text: event.raw ?? null, line, byte_offset };
      if (record.text === null && event.kind === 'unknown') record.problem = event.reason;
      entry = { record, session: keyOf(event.session_id), events: [] };
      entries.push(entry);
    }
    // So that an event which waits for its nodes does not keep the whole record alive.
    delete event.raw;
    entry.events.push(event);
  }
  return entries;
}

export function outcomeOf(capture: StagedCapture, event: CaptureEvent): Outcome {
  const nodes = capture.nodesOf(event);
  const arc = capture.arcOf(event.session_id);
  return { event, nodes, promptEventId: arc?.promptEventId ?? null, decisionIds: arc?.decisionIds.slice() ?? [] };
}

/** What stands for a record that says nothing of its own. */
export function asMetadata(event: CaptureEvent, type: string): CaptureEvent {
  const { schema_version, source, variant, session_id, seq, parent_id, timestamp, project, provenance } = event;
  const envelope = { schema_version, source, variant, session_id, seq, parent_id, timestamp, project, provenance };
  return { ...envelope, event_id: `${provenance.stream}#${provenance.record}`, kind: 'metadata', type };
}

/** The id that the tool gave the record. Every derived one has a `#`. */
export function ownIdOf({ events }: Entry): string | null {
  return events.find((event) => !event.event_id.includes('#'))?.event_id ?? null;
}

/** The same for one edit, whichever record reports it. */
export function editKeyOf(event: CaptureEvent): string | null {
  return event.kind === 'file_edit' ? `${event.session_id} ${event.call_id ?? event.event_id} ${event.path}` : null;
}

export function timeOf({ timestamp }: Pick<CaptureEvent, 'timestamp'>): number | null {
  const time = timestamp === null ? Number.NaN : Date.parse(timestamp);
  return Number.isNaN(time) ? null : time;
}
