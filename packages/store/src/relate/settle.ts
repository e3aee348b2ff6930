// What spans files is worked out after the files are read, so it is the same in whichever order they came.
import { DERIVATION } from '@memscribe/capture/staged';
import type { Sql } from '../engines/engine.ts';
import { type Store, withoutOwnPatterns } from '../open-store.ts';
import type { Relations } from '../records/relations.ts';
import { deriveLog } from '../rewrite/derive-log.ts';
import { oweScrub, scrubIfOwed } from '../tables/facts.ts';
import { batchesOf, type LogRow, logById, seamOf, updateLog } from '../tables/logs.ts';
import { findCopy } from './copies.ts';
import { markRelatives } from './mark-relatives.ts';
import { findUndone } from './rewinds.ts';

/** Derives again each log that an older version has derived, or whose relations have changed. Each is one transaction. */
export async function settle(store: Store, signal?: AbortSignal): Promise<void> {
  const due =
    'SELECT id FROM logs WHERE derived_by < ? UNION SELECT id FROM logs WHERE is_stale = 1 AND derived_by <= ? ORDER BY id';
  for (;;) {
    const logs = await store.engine.read((sql) => sql.all<{ id: number }>(due, DERIVATION, DERIVATION));
    if (logs.length === 0) return scrubIfOwed(store);
    for (const { id } of logs) {
      if (signal?.aborted) return;
      await store.engine.write((sql) => settleLog(sql, store, id));
    }
  }
}

async function settleLog(sql: Sql, store: Store, id: number): Promise<void> {
  const log = await logById(sql, id);
  if (!log || log.derived_by > DERIVATION) return;
  if (log.derived_by < DERIVATION) return deriveWithNewRules(sql, store, log);
  if (!log.is_stale) return;
  const relations = JSON.stringify(await relationsOf(sql, store, log));
  await sql.run('UPDATE logs SET is_stale = 0 WHERE id = ?', id);
  if (relations === log.relations) return;
  await updateLog(sql, log, { relations });
  await deriveLog(sql, store, log, { batches: await batchesOf(sql, id), seam: await seamOf(sql, id) });
}

/** Built-in rules may find more than they did. A user's own patterns change stored text only on request. */
async function deriveWithNewRules(sql: Sql, store: Store, log: LogRow): Promise<void> {
  const builtIn = withoutOwnPatterns(store);
  const batches = await batchesOf(sql, log.id);
  await deriveLog(sql, builtIn, log, { batches, seam: await seamOf(sql, log.id), screen: builtIn.rules.redactor });
  await markRelatives(sql, log, null);
  await oweScrub(sql);
}

async function relationsOf(sql: Sql, store: Store, log: LogRow): Promise<Relations> {
  const guests = await sql.all<{ session_id: string }>(
    `SELECT DISTINCT s.session_id FROM sessions s JOIN logs own ON own.session_id = s.session_id AND own.source = s.source
     JOIN sessions o ON o.log = own.id AND o.session_id = own.session_id
     WHERE s.log = ? AND s.session_id <> ? AND o.parent_session_id IS NOT NULL AND o.stand_in_rank <= s.stand_in_rank`,
    ...[log.id, log.session_id],
  );
  const undone = await findUndone(sql, store, log);
  return {
    copy: await findCopy(sql, store, log),
    guests: guests.length > 0 ? guests.map((row) => row.session_id).sort() : undefined,
    undone: undone.length > 0 ? undone : undefined,
  };
}
