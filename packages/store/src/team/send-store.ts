// `sync --from`: what a local store holds goes to another store, also where the logs are long gone.
import { statSync } from 'node:fs';
import { storeError } from '../engines/engine.ts';
import { isShared, openStore, type Store } from '../open-store.ts';
import { adoptDismissals, dismissalsIn } from '../query/dismissals.ts';
import { settle } from '../relate/settle.ts';
import { addGain, noGain } from '../rewrite/gain.ts';
import type { SyncOptions, SyncReport, ToolReport } from '../sync/sync.ts';
import { sendLog } from './send-log.ts';

/** Parents come first, since a subagent that names no folder goes by its parent's. */
const LOGS = `SELECT l.id, l.source, (SELECT coalesce(sum(size), 0) FROM batches WHERE log = l.id) AS size
  FROM logs l LEFT JOIN sessions s ON s.log = l.id AND s.session_id = l.session_id
  ORDER BY s.parent_session_id IS NOT NULL, l.id`;

/** Sends the sessions of the store at `path` that `target` admits. Each log is one transaction. */
export async function sendStore(
  target: Store,
  path: string,
  { onProgress }: Pick<SyncOptions, 'onProgress'> = {},
): Promise<SyncReport> {
  checkSource(target, path);
  const local = await openStore({ ...target.options, location: path });
  const tools = new Map<string, ToolReport>();
  try {
    const logs = await local.engine.read((sql) => sql.all<{ id: number; source: string; size: number }>(LOGS));
    const allBytes = logs.reduce((sum, { size }) => sum + size, 0);
    let sentBytes = 0;
    for (const { id, source, size } of logs) {
      const refused = { forgotten: 0, policy: 0, newer: 0 };
      const tool = tools.get(source) ?? { source, logs: 0, changedLogs: 0, ...noGain(), refused };
      tools.set(source, tool);
      const result = await sendLog(local, target, id);
      tool.logs++;
      if (result !== null) tool.changedLogs++;
      if (typeof result === 'string') tool.refused[result]++;
      else if (result) addGain(tool, result);
      sentBytes += size;
      onProgress?.(sentBytes, allBytes);
    }
    const dismissals = await local.engine.read(dismissalsIn);
    await target.engine.write((sql) => adoptDismissals(sql, dismissals));
  } finally {
    await local.engine.close();
  }
  await settle(target);
  return { tools: [...tools.values()].sort((a, b) => (a.source < b.source ? -1 : 1)), problems: [] };
}

/** Opening would make a store of a missing or empty file. */
function checkSource({ engine }: Store, path: string): void {
  // It may hold a password, so it is not repeated.
  if (isShared(path)) throw storeError('to send', 'must be a file, not a URL');
  const file = statSync(path, { throwIfNoEntry: false });
  if (!file) throw storeError(path, 'does not exist');
  if (file.isFile() && file.size === 0) throw storeError(path, 'is an empty file');
  const own = engine.dialect === 'sqlite' ? statSync(engine.name) : null;
  if (own?.ino === file.ino && own.dev === file.dev)
    throw storeError(path, 'cannot be sent to itself; name the other one with --db');
}
