// Single values that a store keeps about itself, as JSON.
import { randomUUID } from 'node:crypto';
import { MemscribeError } from '@memscribe/core';
import { first, type Sql } from '../engines/engine.ts';
import type { Store } from '../open-store.ts';

export async function factOf<Value>(sql: Sql, name: string): Promise<Value | null> {
  return JSON.parse(
    (await first<{ value: string }>(sql, 'SELECT value FROM facts WHERE name = ?', name))?.value ?? 'null',
  );
}

export function setFact(sql: Sql, name: string, value: unknown): Promise<void> {
  return sql.insert(
    'facts',
    [{ name, value: JSON.stringify(value) }],
    'ON CONFLICT (name) DO UPDATE SET value = excluded.value',
  );
}

const OWED_SCRUB = 'owed scrub';

/** Call it in the transaction that deletes text which must leave the disk, so that a crash only delays that. */
export function oweScrub(sql: Sql): Promise<void> {
  // Never the same twice, so that a scrub which began earlier does not pass for this one.
  return setFact(sql, OWED_SCRUB, randomUUID());
}

export async function scrubNow({ engine }: Store): Promise<void> {
  const owed = await engine.read((sql) => factOf<string>(sql, OWED_SCRUB));
  if (owed === null) return;
  await engine.scrub().catch((error: Error) => {
    throw new MemscribeError('store', `${error.message}; the deleted text is on the disk until a later sync wipes it`);
  });
  const paid = 'DELETE FROM facts WHERE name = ? AND value = ?';
  await engine.write((sql) => sql.run(paid, OWED_SCRUB, JSON.stringify(owed)));
}

/** For a sync, which a slow reader or the lack of room for a second copy must not stop. The scrub then stays owed. */
export function scrubIfOwed(store: Store): Promise<void> {
  return scrubNow(store).catch(() => {});
}
