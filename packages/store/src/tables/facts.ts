// Single values that a store keeps about itself, as JSON.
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

const OWED_SCRUBS = 'owed scrubs';

/** Call it in the transaction that deletes text which must leave the disk, so that a crash only delays that. */
export async function oweScrub(sql: Sql): Promise<void> {
  await setFact(sql, OWED_SCRUBS, ((await factOf<number>(sql, OWED_SCRUBS)) ?? 0) + 1);
}

export async function scrubIfOwed({ engine }: Store): Promise<void> {
  const owed = await engine.read((sql) => factOf<number>(sql, OWED_SCRUBS));
  if (owed === null) return;
  await engine.scrub();
  await engine.write((sql) => sql.run('DELETE FROM facts WHERE name = ? AND value = ?', OWED_SCRUBS, String(owed)));
}
