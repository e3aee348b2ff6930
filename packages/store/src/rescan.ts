// The store may be the only copy, so a user's rules change what it holds only on request, after a preview.
import { DERIVATION } from '@memscribe/capture/staged';
import type { Sql } from './engines/engine.ts';
import type { Store } from './open-store.ts';
import { markRelatives } from './relate/mark-relatives.ts';
import { settle } from './relate/settle.ts';
import { type LabelMatches, Matches } from './rescan/matches.ts';
import { previewLog } from './rescan/preview-log.ts';
import { deriveLog } from './rewrite/derive-log.ts';
import { oweScrub, scrubNow } from './tables/facts.ts';
import { batchesOf, type LogRow, logById, seamOf, updateLog } from './tables/logs.ts';

export interface RescanOptions {
  /** Default: all sessions of a local store, and your own in a shared one. */
  capturedBy?: string | undefined;
}

export interface RescanPreview {
  labels: LabelMatches[];
  decisions: { gained: number; lost: number };
  /** How many would change. */
  sessions: number;
  /** Sessions that stay as they are: a pattern matches their ids, or a newer version has derived them. */
  skipped: { ids: string[]; newer: string[] };
}

/** Applies the user's present rules to what is stored. `confirm` is asked only where something would change. */
export async function rescan(
  store: Store,
  { capturedBy = store.machine ? store.capturedBy : undefined }: RescanOptions = {},
  confirm: (preview: RescanPreview) => Promise<boolean> = async () => true,
): Promise<RescanPreview & { isApplied: boolean }> {
  const all = await store.engine.read((sql) =>
    sql.all<LogRow>('SELECT id, session_id, captured_by, derived_by FROM logs ORDER BY id'),
  );
  const matches = new Matches();
  const decisions = { gained: 0, lost: 0 };
  const [sessions, ids, newer] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const due: LogRow[] = [];
  for (const log of all.filter(({ captured_by }) => captured_by === (capturedBy ?? captured_by))) {
    if (log.derived_by > DERIVATION) {
      newer.add(log.session_id);
      continue;
    }
    const changes = await store.engine.read((sql) => previewLog(sql, store, log.id));
    if (changes?.breaksIds) ids.add(log.session_id);
    if (!changes || changes.breaksIds || changes.sessions.size === 0) continue;
    matches.addAll(changes.matches);
    decisions.gained += changes.decisions.gained;
    decisions.lost += changes.decisions.lost;
    for (const session of changes.sessions) sessions.add(session);
    due.push(log);
  }
  const skipped = { ids: [...ids], newer: [...newer] };
  const preview = { labels: matches.byLabel(), decisions, sessions: sessions.size, skipped };
  const isApplied = due.length > 0 && (await confirm(preview));
  if (isApplied) {
    for (const log of due) await store.engine.write((sql) => rescanLog(sql, store, log));
    await settle(store);
    await scrubNow(store);
  }
  return { ...preview, isApplied };
}

async function rescanLog(sql: Sql, store: Store, shown: LogRow): Promise<void> {
  const log = await logById(sql, shown.id);
  // While the question stood, it may have been forgotten, or derived by a newer version.
  if (log?.session_id !== shown.session_id || log.derived_by > DERIVATION) return;
  const screen = store.rules.redactor;
  await updateLog(sql, log, { hints: screen.json(log.hints) });
  await deriveLog(sql, store, log, { batches: await batchesOf(sql, log.id), seam: await seamOf(sql, log.id), screen });
  // A rewind in a later log names the nodes that it undoes.
  await markRelatives(sql, log, null);
  await oweScrub(sql);
}
