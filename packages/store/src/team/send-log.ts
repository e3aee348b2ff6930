import { DERIVATION } from '@memscribe/capture/staged';
import { first, type Sql } from '../engines/engine.ts';
import type { Store } from '../open-store.ts';
import { isAdmitted } from '../projects/place-sessions.ts';
import { digestOf } from '../records/digests.ts';
import { type LogInputs, LogReader } from '../records/log-reader.ts';
import type { Gain } from '../rewrite/gain.ts';
import { mergeReading, type Origin, type Refusal } from '../rewrite/merge.ts';
import { Reading } from '../rewrite/reading.ts';
import { type FileRow, fileKey, saveFile } from '../sync/files.ts';
import { redactedHints } from '../sync/read-whole.ts';
import { batchesOf, inputsOf, type LogRow, logById, sessionsOf } from '../tables/logs.ts';

/** Gives `null` where the target has had this very log before. */
export async function sendLog(local: Store, target: Store, id: number): Promise<Gain | Refusal | null> {
  const found = await local.engine.read(async (sql) => {
    const log = await logById(sql, id);
    if (!log) return null;
    const places = await sessionsOf(sql, id);
    // Asked here, the target hears nothing of the log, and a subagent stays back with its parent.
    if (!(await isAdmitted(sql, target, places))) return 'policy';
    if (log.derived_by > DERIVATION) return 'newer';
    return { log, places, batches: await batchesOf(sql, id), changedAt: await lastChange(sql, local, log.file) };
  });
  if (found === null || typeof found === 'string') return found;

  const { log, places, batches, changedAt } = found;
  // Rules that came after the log was stored hold for all that leaves.
  const inputs = inputsOf(target, log, batches, target.rules.redactor);
  inputs.hints = redactedHints(target, inputs.hints ?? {});
  const reading = new StoredReading(inputs);
  const file = log.file && fileKey(target, log.file);
  const origin: Origin = {
    ...{ file, places, capturedBy: log.captured_by, bornAt: log.born_at, isOpen: log.is_open === 1 },
    ...{ form: 'database', isWhole: false, seam: null, isGone: () => false },
  };

  return target.engine.write(async (sql) => {
    const statement = 'SELECT * FROM logs WHERE session_id = ? AND source = ? AND stream = ?';
    const known = await first<LogRow>(sql, statement, log.session_id, log.source, log.stream);
    if (known?.digest === reading.digest) return null;
    const knownAt = known?.file === file ? await lastChange(sql, target, file) : Number.NaN;
    // The target has seen a later state of the file. What it has stands, and what it lacks had vanished by then.
    if (knownAt > changedAt)
      return mergeReading(sql, target, new StoredReading(inputs, 'all vanished'), { ...origin, isOutdated: true });
    const result = await mergeReading(sql, target, reading, { ...origin, isWhole: changedAt > knownAt });
    // No file has this signature, so the next sync reads it and has the last word.
    if (file && typeof result !== 'string')
      await saveFile(sql, target, { file, signature: `sent ${changedAt}`, companions: null, policy: null });
    return result;
  });
}

/** The time of the file when the store last read it, from its signature. `NaN` where that is not known. */
async function lastChange(sql: Sql, { machine }: Store, file: string | null): Promise<number> {
  const row = await first<FileRow>(sql, 'SELECT * FROM files WHERE machine = ? AND file = ?', machine, file);
  return Number(row?.signature.split(' ')[1]);
}

class StoredReading extends Reading {
  constructor(inputs: LogInputs, as: 'stored' | 'all vanished' = 'stored') {
    super(inputs.adapter, inputs.hints ?? {});
    for (const derived of new LogReader({ ...inputs, relations: {} }, 'events'))
      for (const { own } of derived)
        this.add(as === 'stored' ? own : { ...own, record: { ...own.record, isVanished: true } });
  }

  /** A rewind changes no text in a store, only which records have vanished. */
  override get digest(): string {
    return digestOf(`${super.digest} ${this.sketches.map(({ isVanished }) => Number(isVanished)).join('')}`);
  }
}
