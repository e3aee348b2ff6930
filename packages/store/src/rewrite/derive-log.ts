import { DERIVATION, type Redactor } from '@memscribe/capture/staged';
import { type Sql, storeError } from '../engines/engine.ts';
import { Harvest } from '../harvest/harvest.ts';
import { type Store, withoutOwnPatterns } from '../open-store.ts';
import { type Placed, placeSessions } from '../projects/place-sessions.ts';
import type { Batch } from '../records/batches.ts';
import { ownIdOf } from '../records/entries.ts';
import { LogReader } from '../records/log-reader.ts';
import { inputsOf, type LogRow, type Seam, saveCursor, sessionsOf, updateLog } from '../tables/logs.ts';
import { clearLog, writeHarvest } from '../tables/write-harvest.ts';
import { STRETCH_SIZE } from './stretch-size.ts';

export interface Contents {
  batches: readonly Batch[];
  /** Where its file can be read on from, if anywhere. */
  seam: Seam | null;
  /** Redacts the records once more. */
  screen?: Redactor | null;
  places?: readonly Placed[];
}

/** Replaces all that the store holds of a log by what its records give. */
export async function deriveLog(
  sql: Sql,
  given: Store,
  log: LogRow,
  { batches, seam, screen, places = [] }: Contents,
): Promise<void> {
  const store = screen === given.rules.redactor ? given : withoutOwnPatterns(given);
  if (log.derived_by > DERIVATION)
    throw storeError(store.engine.name, 'holds sessions that a later Memscribe has derived; upgrade this one');
  const earlier = [...places, ...(await sessionsOf(sql, log.id)).filter((row) => row.project !== null)];
  const inputs = inputsOf(store, log, batches, screen);
  const reader = new LogReader(inputs, 'nodes');
  const options = { adapter: inputs.adapter, redactor: store.rules.redactor };
  const vanishedIds: string[] = [];
  const facts = { stream: '', began_at: null as number | null, next_record: log.next_record };
  let harvest = new Harvest(options);
  const write = async (): Promise<void> => {
    placeSessions(store, harvest.sessions, earlier);
    await writeHarvest(sql, log.id, harvest);
    facts.stream ||= harvest.stream;
    facts.began_at ??= harvest.beganAt;
    facts.next_record = Math.max(facts.next_record, harvest.nextRecord);
  };

  await clearLog(sql, log.id);
  for (const derived of reader) {
    harvest.addEntries(
      derived.map(({ own }) => own),
      derived.map(({ counted }) => counted),
    );
    harvest.addOutcomes(derived.flatMap(({ outcomes }) => outcomes));
    for (const { own } of derived) {
      const id = own.record.isVanished ? ownIdOf(own) : null;
      if (id !== null) vanishedIds.push(id);
    }
    if (harvest.size < STRETCH_SIZE) continue;
    await write();
    harvest = new Harvest({ ...options, mainSession: harvest.mainSession, known: await sessionsOf(sql, log.id) });
  }
  if (inputs.relations.copy?.next) harvest.anchors.add(inputs.relations.copy.next);
  await write();
  await updateLog(sql, log, { ...facts, session_id: harvest.mainSession ?? log.session_id, derived_by: DERIVATION });
  if (!seam) return;
  const { json, droppedKeys } = reader.live.save();
  // An append that brings a vanished record back is no plain append.
  await saveCursor(sql, log.id, seam, { json, droppedKeys: droppedKeys.concat(vanishedIds) });
}
