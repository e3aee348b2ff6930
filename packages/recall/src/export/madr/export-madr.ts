import { join } from 'node:path';
import type { SessionFilter, Store } from '@memscribe/store';
import { dismissedIds, listDecisions } from '../../decisions/index.ts';
import { addRecord, readFolder, replaceRecord } from './folder.ts';
import { asDismissed, recordOf, slugOf } from './record.ts';

/** Paths. */
export interface MadrReport {
  added: string[];
  updated: string[];
  unchanged: string[];
  /** A person has changed them, so they were left alone. */
  edited: string[];
}

/** New decisions are numbered oldest first, after the highest number in the folder. */
export async function exportMadr(store: Store, filter: SessionFilter, folder: string): Promise<MadrReport> {
  const decisions = (await listDecisions(store, { ...filter, withoutLines: true })).decisions.toReversed();
  const dismissed = await store.engine.read(dismissedIds);
  const { files, highestNumber } = readFolder(folder);
  const fresh = decisions.filter(({ id }) => !files.has(id));
  const numbers = new Map(fresh.map(({ id }, index) => [id, String(highestNumber + index + 1).padStart(4, '0')]));
  const numberOf = (id: string): string | undefined => numbers.get(id) ?? files.get(id)?.number;

  const report: MadrReport = { added: [], updated: [], unchanged: [], edited: [] };
  for (const decision of fresh) {
    const path = join(folder, `${numberOf(decision.id)}-${slugOf(decision)}.md`);
    addRecord(path, decision.id, recordOf(decision, numberOf));
    report.added.push(path);
  }
  const byId = new Map(decisions.map((decision) => [decision.id, decision]));
  for (const [id, file] of files) {
    const decision = byId.get(id);
    if (!decision && !dismissed.has(id)) continue;
    const record = file.record && (decision ? recordOf(decision, numberOf) : asDismissed(file.record));
    if (record && record !== file.record) replaceRecord(file, id, record);
    report[record ? (record === file.record ? 'unchanged' : 'updated') : 'edited'].push(file.path);
  }
  return report;
}
