// A document that is caught early in its writing may not yet say whose it is, and passes for a log of its own.
import { DERIVATION } from '@memscribe/capture/staged';
import { isJsonObject, tryParseJson } from '@memscribe/core';
import type { Sql } from '../engines/engine.ts';
import { readBatch } from '../records/batches.ts';
import { digestOf } from '../records/digests.ts';
import { batchesOf } from '../tables/logs.ts';
import { deleteLog } from '../tables/write-harvest.ts';
import type { Reading } from './reading.ts';

/** Deletes the logs from this document that end torn, and have no turn or have theirs in another session now. */
export async function dropScraps(sql: Sql, file: string, readings: readonly Reading[]): Promise<void> {
  const suspects = await sql.all<{ id: number; session_id: string; turns: number }>(
    `SELECT l.id, l.session_id, max(s.turns) AS turns FROM logs l JOIN sessions s ON s.log = l.id
     WHERE l.file = ? AND l.derived_by <= ? GROUP BY l.id HAVING max(s.unknown_records) > 0`,
    ...[file, DERIVATION],
  );
  if (suspects.length === 0 || readings.length === 0) return;
  const sketches = readings.flatMap((reading) => reading.sketches);
  const sessions = new Set(sketches.map(({ session }) => session));
  const digests = new Set(sketches.map(({ digest }) => digest));
  for (const { id, session_id, turns } of suspects) {
    if (turns > 0 && sessions.has(session_id)) continue;
    const texts = (await batchesOf(sql, id)).flatMap(readBatch).map(({ text }) => text ?? '');
    if (isJsonObject(tryParseJson(texts.at(-1) ?? ''))) continue;
    // The first record is the header, as far as it was written.
    const body = texts.slice(1, -1);
    if (turns > 0 && !(body.length > 0 && body.every((text) => digests.has(digestOf(text))))) continue;
    await deleteLog(sql, id);
  }
}
