import { type Batch, BatchWriter, RecordList, type StoredRecord } from '../records/batches.ts';
import { type Gain, noGain } from './gain.ts';
import type { Origin } from './merge.ts';
import type { Reading } from './reading.ts';
import { type Pair, reconcile, type Sketch } from './reconcile.ts';

export interface Terms extends Pick<Origin, 'form' | 'isWhole'> {
  /** Whether the reading speaks for the log, and is not one more copy of it. */
  isSuccessor: boolean;
  forgotten: ReadonlySet<string>;
}

export interface Merged {
  batches: Batch[];
  gain: Gain;
  isChanged: boolean;
  vanished: number;
  /** Whether its last record is the reading's, so that what is appended to the file can be appended to it. */
  endsWithReading: boolean;
  /** Whether the records that have not vanished are the reading's, each where the reading has it. */
  mirrorsReading: boolean;
}

/** The stored records of a log, brought up to date with a reading of it. */
export function mergeRecords(
  sketches: readonly Sketch[],
  stored: readonly Batch[],
  reading: Reading,
  terms: Terms,
  nextRecord: number,
): Merged {
  const [before, now] = [new RecordList(stored), new RecordList(reading.seal())];
  const writer = new BatchWriter();
  const given = new Set<number>();
  const knownSessions = new Set(sketches.map(({ session }) => session));
  const result = { gain: noGain(), isChanged: false, vanished: 0, endsWithReading: true, mirrorsReading: true };
  const pairs = reconcile(sketches, reading.sketches);
  // The torn end of a document that was caught while it was being written gives way, and so does its number.
  const isScrap = ({ stored, fresh }: Pair): boolean =>
    terms.form !== 'lines' && terms.isSuccessor && fresh === null && sketches[stored ?? -1]?.isTorn === true;
  const kept = pairs.filter((pair) => !isScrap(pair));
  result.isChanged = kept.length < pairs.length;
  let next = result.isChanged
    ? kept.reduce((most, { stored }) => Math.max(most, sketches[stored ?? -1]?.number ?? -1), -1) + 1
    : nextRecord;
  let lastStored = -1;

  for (const pair of kept) {
    const [was, is] = [sketches[pair.stored ?? -1], reading.sketches[pair.fresh ?? -1]];
    if (is && terms.forgotten.has(is.session)) continue;
    const old = pair.stored === null ? null : before.at(pair.stored);
    const fresh = pair.fresh === null ? null : now.at(pair.fresh);
    let record: StoredRecord;
    if (old && fresh) record = updated(old, fresh, was?.digest === is?.digest, terms);
    else if (old) record = missed(old, was as Sketch, reading, terms);
    else {
      // A log from another store has its numbers in any order, and keeps them.
      const own = fresh?.number ?? 0;
      record = { ...(fresh as StoredRecord), number: own >= nextRecord && !given.has(own) ? own : Math.max(next, own) };
      given.add(record.number);
      next = Math.max(next, record.number + 1);
      count(result.gain, is as Sketch, knownSessions);
    }
    // An old copy of the log has no say in its order.
    const isReordered = terms.isSuccessor && (pair.stored ?? 0) < lastStored;
    result.isChanged ||= !old || !isSame(old, record) || isReordered;
    lastStored = pair.stored ?? lastStored;
    result.endsWithReading = fresh !== null;
    result.mirrorsReading &&= fresh ? isSame(record, fresh) : record.isVanished;
    result.vanished += Number(record.isVanished);
    writer.add(record);
  }
  return { ...result, batches: writer.take() };
}

function updated(
  old: StoredRecord,
  fresh: StoredRecord,
  isSameText: boolean,
  { isSuccessor, form }: Terms,
): StoredRecord {
  // Of two copies of a record that grows, the longer is the later. A line does not grow.
  const hasGrown = form !== 'lines' && !isSameText && (fresh.text?.length ?? 0) > (old.text?.length ?? 0);
  if (!isSuccessor) return hasGrown ? { ...old, text: fresh.text } : old;
  return { ...fresh, number: old.number, text: isSameText ? old.text : fresh.text };
}

function missed(old: StoredRecord, sketch: Sketch, reading: Reading, terms: Terms): StoredRecord {
  const wasDeleted = terms.form === 'database' && !reading.sessions.touched.has(sketch.session);
  return !terms.isWhole || !terms.isSuccessor || wasDeleted ? old : { ...old, isVanished: true };
}

const isSame = (a: StoredRecord, b: StoredRecord): boolean =>
  a.text === b.text && a.isVanished === b.isVanished && a.line === b.line && a.byte_offset === b.byte_offset;

function count(gain: Gain, { session, kind, isPrompt }: Sketch, knownSessions: Set<string>): void {
  gain.records++;
  gain.unknownRecords += Number(kind === 'unknown');
  gain.turns += Number(isPrompt || kind === 'assistant_turn');
  gain.sessions += Number(!knownSessions.has(session));
  knownSessions.add(session);
}
