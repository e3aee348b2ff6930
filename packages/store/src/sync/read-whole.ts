// The general way in: all of a file is read, and merged with what the store has.
import { diskPort, type OpenLog, openLog, StagedCapture } from '@memscribe/capture/staged';
import type { Adapter, Hints, ReadPort, SourceRecord } from '@memscribe/core';
import type { Store } from '../open-store.ts';
import { entriesOf } from '../records/entries.ts';
import type { Origin } from '../rewrite/merge.ts';
import { Families, Reading } from '../rewrite/reading.ts';
import { companionSignature, type LogFile } from './files.ts';
import { Lines } from './lines.ts';

/** Past this many, a log's own file has to show that something changed. */
const MOST_COMPANIONS = 16;
const UNITS_AT_ONCE = 16;

export interface OpenFile {
  log: OpenLog;
  hints: Hints;
  /** The other files that were looked at, each with its signature from before. */
  companions: Map<string, string>;
}

const NAMES_AN_ID = /(?:Id|_id|^parent|^forked_from)$/;

/** Redaction never changes an id. */
export function redactedHints({ rules }: Store, hints: Hints): Hints {
  const ids = Object.entries(hints).filter(([name]) => NAMES_AN_ID.test(name));
  return { ...(rules.redactor.value(hints) as Hints), ...Object.fromEntries(ids) };
}

export async function openFile(store: Store, { path }: LogFile, adapter: Adapter): Promise<OpenFile> {
  const companions = new Map([[`${path}-wal`, companionSignature(`${path}-wal`)]]);
  const port: ReadPort = {
    listFiles: diskPort.listFiles,
    readText(other) {
      if (companions.size < MOST_COMPANIONS) companions.set(other, companionSignature(other));
      return diskPort.readText(other);
    },
  };
  const hints = (await adapter.hints?.(path, diskPort)) ?? {};
  // With its tool named, a log is never nobody's.
  const log = (await openLog(path, { as: adapter, hints, port })) as OpenLog;
  if (!log.isDatabase) companions.delete(`${path}-wal`);
  return { log, hints: redactedHints(store, hints), companions };
}

export interface WholeFile {
  readings: Reading[];
  origin: Omit<Origin, 'isGone'>;
}

export async function readWhole(store: Store, file: LogFile, { log, hints }: OpenFile): Promise<WholeFile> {
  const { rules } = store;
  const capture = new StagedCapture(log.adapter, { hints, screen: rules.redactor, rules });
  const lines = new Lines(log.chunks, rules.redactor);
  const target = log.units ? new Families(log.adapter, hints) : new Reading(log.adapter, hints);
  for await (const records of log.units ? inGroups(log.units) : lines)
    for (const entry of entriesOf(capture.eventsOf(records))) target.add(entry);

  const { isOpen } = capture;
  const unopened = entriesOf(capture.flush());
  // Bookkeeping alone waits for its session. What the adapter does not know is kept for a later version that does.
  if (unopened.some(({ events }) => events.some(({ kind }) => kind === 'unknown')))
    for (const entry of unopened) target.add(entry);

  const readings = (target instanceof Families ? target.readings : [target]).filter(
    ({ sketches }) => sketches.length > 0,
  );
  const endsTorn = log.units !== null && readings.some(({ sketches }) => sketches.at(-1)?.isTorn);
  const form = log.isDatabase ? 'database' : log.units ? 'document' : 'lines';
  const isWhole = log.damage === undefined && !endsTorn;
  return {
    readings,
    origin: {
      file: file.key,
      path: file.path,
      bornAt: file.bornAt,
      form,
      isWhole,
      isOpen,
      seam: lines.seam(file.size),
    },
  };
}

async function* inGroups(units: AsyncIterable<SourceRecord>): AsyncGenerator<SourceRecord[]> {
  const group: SourceRecord[] = [];
  for await (const unit of units) if (group.push(unit) === UNITS_AT_ONCE) yield group.splice(0);
  yield group;
}
