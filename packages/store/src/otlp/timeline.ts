// The records of a received log stand in the order of their times. Those of one moment stay as they came.
import { compareMoments, momentOf } from '@memscribe/capture/telemetry';
import { first, type Sql } from '../engines/engine.ts';
import { type Batch, BatchWriter, readBatch, type StoredRecord } from '../records/batches.ts';
import { type Arrival, arrivalOf } from './arrivals.ts';

const momentIn = ({ text }: StoredRecord): Arrival['moment'] => momentOf(JSON.parse(text ?? '{}'));

export const recordOf = ({ text }: Pick<StoredRecord, 'text'>, number: number): StoredRecord => ({
  text,
  number,
  isVanished: false,
  line: null,
  byte_offset: null,
});

export interface News {
  /** In order, and each once. */
  fresh: Arrival[];
  /** Whether any belongs before a record that is stored. */
  isLate: boolean;
}

/** Those that the log lacks. A repeat has its original's time, so the log is read only back to the earliest. */
export async function newsFor(sql: Sql, log: number | null, arrivals: readonly Arrival[]): Promise<News> {
  const sorted = arrivals.toSorted((a, b) => compareMoments(a.moment, b.moment));
  const unseen = new Map<string, Arrival>();
  for (const arrival of sorted) if (!unseen.has(arrival.digest)) unseen.set(arrival.digest, arrival);
  let latest: Arrival | undefined;
  for await (const { text } of log === null ? [] : backwards(sql, log)) {
    const stored = arrivalOf(text ?? '{}');
    latest ??= stored;
    if (unseen.size === 0 || compareMoments(stored.moment, (sorted[0] as Arrival).moment) < 0) break;
    unseen.delete(stored.digest);
  }
  const fresh = [...unseen.values()];
  return { fresh, isLate: !!fresh[0] && !!latest && compareMoments(fresh[0].moment, latest.moment) < 0 };
}

async function* backwards(sql: Sql, log: number): AsyncGenerator<StoredRecord> {
  const statement = 'SELECT id, data FROM batches WHERE log = ? AND id < ? ORDER BY id DESC LIMIT 1';
  for (let below = Number.MAX_SAFE_INTEGER; ; ) {
    const batch = await first<{ id: number; data: Uint8Array }>(sql, statement, log, below);
    if (!batch) return;
    yield* readBatch(batch).reverse();
    below = batch.id;
  }
}

/** All records, with the fresh ones in their places. They are numbered anew, as if they had come in order. */
export function interleave(stored: readonly Batch[], fresh: readonly Arrival[]): Batch[] {
  const writer = new BatchWriter();
  const waiting = fresh.toReversed();
  let number = 0;
  const addWhile = (isDue: (arrival: Arrival) => boolean): void => {
    for (let next = waiting.at(-1); next && isDue(next); next = waiting.at(-1))
      writer.add(recordOf(waiting.pop() as Arrival, number++));
  };
  for (const batch of stored) {
    for (const record of readBatch(batch)) {
      const moment = momentIn(record);
      addWhile((arrival) => compareMoments(arrival.moment, moment) < 0);
      writer.add(recordOf(record, number++));
    }
  }
  addWhile(() => true);
  return writer.take();
}
