// Brings a whole reading of a log into the store, where it may be already in some form.
import { DERIVATION } from '@memscribe/capture/staged';
import type { Hints } from '@memscribe/core';
import type { Sql } from '../engines/engine.ts';
import type { Store } from '../open-store.ts';
import { isAdmitted, type Placed, placeSessions } from '../projects/place-sessions.ts';
import type { Batch } from '../records/batches.ts';
import { LogReader } from '../records/log-reader.ts';
import { markRelatives } from '../relate/mark-relatives.ts';
import { batchesOf, createLog, inputsOf, type LogRow, type Seam, updateLog } from '../tables/logs.ts';
import { deriveLog } from './derive-log.ts';
import { forgottenAmong } from './forgotten.ts';
import { type Gain, noGain } from './gain.ts';
import { mergeRecords } from './merge-records.ts';
import type { Reading } from './reading.ts';
import { type Sketch, sketchOf } from './reconcile.ts';

/** Where a reading comes from. */
export interface Origin {
  /** The key of its file; `null` for what was sent. */
  file: string | null;
  path?: string;
  bornAt: number;
  /** `lines` is a file that can be appended to. A session that a `database` no longer has was deleted, not undone. */
  form: 'lines' | 'document' | 'database';
  /** Whether it is all of its log. If not, nothing that it lacks has vanished. */
  isWhole: boolean;
  /** Its file has changed since, and another writer may have stored what came after. So it only adds. */
  isOutdated?: boolean;
  isOpen: boolean;
  seam: Seam | null;
  /** Whether another file that the log was read from is gone, so that this one has taken its place. `null`: unknown. */
  isGone(file: string): boolean | null;
  /** For a log that another store has taken in. */
  capturedBy?: string;
  places?: readonly Placed[];
}

/** Why a log was left out. `newer`: a later version has derived it. */
export type Refusal = 'forgotten' | 'policy' | 'newer';

export async function mergeReading(sql: Sql, store: Store, reading: Reading, origin: Origin): Promise<Gain | Refusal> {
  const rows = [...reading.sessions.touched.values()];
  const known = await findLog(sql, store, reading, origin);
  if (known && known.derived_by > DERIVATION) return 'newer';
  // The digest says nothing of where the lines stand.
  if (origin.form !== 'lines' && known?.digest === reading.digest && known.file === origin.file) return noGain();
  const forgotten = await forgottenAmong(sql, rows, reading.mainSession, reading.prints);
  if (forgotten.has(reading.mainSession)) return 'forgotten';
  const places = origin.places ?? (await sql.all<Placed>('SELECT * FROM sessions WHERE log = ?', known?.id ?? 0));
  placeSessions(store, reading.sessions, places);
  if (!(await isAdmitted(sql, store, rows, origin.path))) return 'policy';

  const { adapter, stream, mainSession: session_id } = reading;
  const captured_by = origin.capturedBy ?? store.capturedBy;
  const log =
    known ??
    (await createLog(sql, {
      source: adapter.source,
      stream,
      session_id,
      captured_by,
      born_at: origin.bornAt,
      hints: {},
    }));
  const hasItsPlace = log.file === null || log.file === origin.file || origin.isGone(log.file);
  const isSuccessor = !origin.isOutdated && hasItsPlace === true;
  const stored = await batchesOf(sql, log.id);
  const merged = mergeRecords(
    sketchesOf(store, log, stored),
    stored,
    reading,
    { ...origin, isSuccessor, forgotten },
    log.next_record,
  );
  const hints = JSON.stringify(withNews(JSON.parse(log.hints), reading.hints));
  // What this reading could not settle is left to the next, which therefore must not be skipped or taken for an append.
  const isSettled = merged.mirrorsReading || (origin.isWhole && !origin.isOutdated && hasItsPlace !== null);
  const seam = isSettled && merged.endsWithReading && origin.isOpen ? origin.seam : null;
  const isChanged = merged.isChanged || hints !== log.hints;
  // A second copy of a log, with nothing new in it.
  if (!isChanged && !isSuccessor) return noGain();

  const is_open = Number(origin.isOpen || (known?.is_open ?? 0) === 1);
  const opening = known?.is_open ? {} : { stream, is_open };
  // Whichever log this file held before has left it.
  if (origin.form === 'lines' && !origin.isOutdated)
    await sql.run('UPDATE logs SET file = NULL WHERE file = ? AND id <> ?', origin.file, log.id);
  await updateLog(sql, log, {
    file: origin.file,
    digest: isSettled ? reading.digest : null,
    hints,
    vanished: merged.vanished,
    ...opening,
  });
  if (isChanged || !(await moveCursor(sql, log.id, seam))) {
    await deriveLog(sql, store, log, { batches: merged.batches, seam, places: rows });
    await markRelatives(sql, log, null);
  }
  return merged.gain;
}

/** Gives whether that was enough: a log without a cursor needs its state made. */
async function moveCursor(sql: Sql, log: number, seam: Seam | null): Promise<boolean> {
  if (!seam) await sql.run('DELETE FROM cursors WHERE log = ?', log);
  return (
    !seam ||
    (await sql.all('UPDATE cursors SET seam = ? WHERE log = ? RETURNING log', JSON.stringify(seam), log)).length > 0
  );
}

/** A log that was moved may have lost the files beside it. */
export function withNews(known: Hints, found: Hints): Hints {
  return { ...found, ...known, ...Object.fromEntries(Object.entries(found).filter(([, value]) => value !== null)) };
}

/** The log with the same stream and session. One that has lost its first records is known by its file or its records. */
async function findLog(sql: Sql, store: Store, reading: Reading, { file, form }: Origin): Promise<LogRow | undefined> {
  const { adapter, stream, mainSession, sessions } = reading;
  const candidates = await sql.all<LogRow & { stand_in_rank: number }>(
    `SELECT l.*, s.stand_in_rank FROM sessions s JOIN logs l ON l.id = s.log
     WHERE s.session_id IN ${sql.listOf('TEXT')} AND s.source = ? ORDER BY l.id`,
    JSON.stringify(form === 'lines' ? [mainSession] : [...sessions.touched.keys()]),
    adapter.source,
  );
  const siblings = candidates.filter(
    (log) => log.session_id === mainSession && log.stand_in_rank === sessions.get(mainSession)?.stand_in_rank,
  );
  // A document may tell of a subagent before it has the parent, who then heads the family.
  const kin = form === 'document' && file !== null ? candidates : siblings;
  const found = candidates.find((log) => log.stream === stream) ?? kin.find((log) => log.file === file);
  if (found) return found;
  const marks = new Set(siblings.length > 0 ? reading.sketches.flatMap(markOf) : []);
  for (const log of siblings) {
    const sketches = sketchesOf(store, log, await batchesOf(sql, log.id));
    if (sketches.flatMap(markOf).some((mark) => marks.has(mark))) return log;
  }
  return form === 'lines'
    ? (await sql.all<LogRow>('SELECT * FROM logs WHERE file = ? AND is_open = 0', file))[0]
    : undefined;
}

/** Bookkeeping without an id may be the same in two logs of a session. */
function markOf({ session, id, digest, kind }: Sketch): string[] {
  return id === null && (kind === 'metadata' || kind === 'unknown') ? [] : [`${session} ${id ?? digest}`];
}

/** A pattern that the user has added since must not make a stored record look like another. */
function sketchesOf(store: Store, log: LogRow, batches: readonly Batch[]): Sketch[] {
  const hasPatterns = (store.options.rules?.redact?.patterns?.length ?? 0) > 0;
  const inputs = inputsOf(store, log, batches, hasPatterns ? store.rules.redactor : null);
  const sketches: Sketch[] = [];
  for (const derived of new LogReader({ ...inputs, relations: {} }, 'events'))
    for (const { own } of derived) sketches.push(sketchOf(own));
  return sketches;
}
