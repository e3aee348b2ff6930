// A document that is caught early in its writing may not yet say whose it is, and passes for a log of its own.
import { DERIVATION } from '@memscribe/capture/staged';
import { isJsonObject, tryParseJson } from '@memscribe/core';
import type { Sql } from '../engines/engine.ts';
import { readBatch } from '../records/batches.ts';
import { batchesOf } from '../tables/logs.ts';
import { clearLog } from '../tables/write-harvest.ts';

/** Deletes the logs from this document that have no turn and end torn. Call it with a later reading in hand. */
export async function dropScraps(sql: Sql, file: string): Promise<void> {
  const suspects = await sql.all<{ id: number }>(
    `SELECT l.id FROM logs l JOIN sessions s ON s.log = l.id WHERE l.file = ? AND l.derived_by <= ?
     GROUP BY l.id HAVING sum(s.turns) = 0 AND sum(s.unknown_records) > 0`,
    ...[file, DERIVATION],
  );
  for (const { id } of suspects) {
    const last = (await batchesOf(sql, id)).slice(-1).flatMap(readBatch).at(-1);
    if (isJsonObject(tryParseJson(last?.text ?? ''))) continue;
    await clearLog(sql, id);
    await sql.run('DELETE FROM logs WHERE id = ?', id);
  }
}
