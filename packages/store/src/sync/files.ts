// What the store remembers of each file, so that one which has not changed is not opened.
import { existsSync, type Stats, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { describeFailure } from '@memscribe/capture/staged';
import type { LogHandle } from '@memscribe/core';
import type { Sql } from '../engines/engine.ts';
import type { Store } from '../open-store.ts';
import { digestOf } from '../records/digests.ts';

export type FileRow = {
  file: string;
  /** Empty while it is only partly read. */
  signature: string;
  /** A JSON array of the other files that its records came from. */
  companions: string | null;
  /** The digest of the policy that kept some of it out. */
  policy: string | null;
};

/** A log's file as it was just before it was read. */
export interface LogFile extends LogHandle {
  key: string;
  size: number;
  bornAt: number;
  signature: string;
}

/** A shared store is not told the paths, which name projects that it does not get. */
export const fileKey = ({ machine }: Store, path: string): string => (machine ? `${machine} ${digestOf(path)}` : path);

/** Room for three numbers of any size. */
const SIGNATURE_WIDTH = 72;

const signatureOf = (stats: Stats | undefined): string =>
  stats?.size ? `${stats.size} ${stats.mtimeMs} ${stats.ino}` : '-';

export function companionSignature(path: string): string {
  try {
    return signatureOf(statSync(path, { throwIfNoEntry: false }));
  } catch {
    return '-';
  }
}

export function inspect(store: Store, { source, path }: LogHandle): LogFile {
  try {
    const stats = statSync(path);
    const bornAt = Math.round(1000 * (stats.birthtimeMs || stats.mtimeMs));
    return { source, path, key: fileKey(store, path), size: stats.size, bornAt, signature: signatureOf(stats) };
  } catch (error) {
    throw describeFailure(path, error);
  }
}

/** The paths lead from the log's folder, which a shared store is not told. */
export function listCompanions({ path }: LogFile, companions: ReadonlyMap<string, string>): string | null {
  const others = [...companions].filter(([other]) => other !== path);
  const listed = others.map(([other, signature]) => [relative(dirname(path), other), signature]);
  return listed.length > 0 ? JSON.stringify(listed) : null;
}

export function isUpToDate({ policy }: Store, { path, signature }: LogFile, row: FileRow | undefined): boolean {
  if (row?.signature !== signature || (row.policy !== null && row.policy !== policy.digest)) return false;
  const companions: [path: string, signature: string][] = JSON.parse(row.companions ?? '[]');
  return companions.every(([other, before]) => companionSignature(resolve(dirname(path), other)) === before);
}

/** Most have not changed, and a row is slow to fetch. So the database compares, and gives back only those in doubt. */
export async function changedFiles(
  store: Store,
  logs: readonly LogHandle[],
  onFailure: (error: Error) => void,
): Promise<LogFile[]> {
  const files: LogFile[] = [];
  for (const log of logs) {
    try {
      files.push(inspect(store, log));
    } catch (error) {
      onFailure(error as Error);
    }
  }
  const listed = files.map(({ key, signature }) => signature.padEnd(SIGNATURE_WIDTH) + key);
  const rows = await store.engine.read((sql) =>
    sql.all<FileRow & { value: string }>(
      `SELECT value, file, signature, companions, policy FROM ${sql.listOf('TEXT')} AS list
       LEFT JOIN files ON machine = ? AND file = substr(value, ${SIGNATURE_WIDTH + 1})
       WHERE file IS NULL OR signature <> rtrim(substr(value, 1, ${SIGNATURE_WIDTH})) OR companions IS NOT NULL OR policy IS NOT NULL`,
      JSON.stringify(listed),
      store.machine,
    ),
  );
  const doubtful = new Map(rows.map((row) => [row.value, row]));
  return files.filter((file, index) => {
    const row = doubtful.get(listed[index] ?? '');
    return row !== undefined && !isUpToDate(store, file, row);
  });
}

/** Whether it, or a file beside it, is no longer what was read. */
export function hasChanged({ path, signature }: LogFile, companions: Iterable<[string, string]>): boolean {
  return [[path, signature] as const, ...companions].some(([each, before]) => companionSignature(each) !== before);
}

/**
 * Whether a file of this machine is gone. `present` has the keys of all logs, where they were looked for. Without it, a
 * shared store's key cannot tell, as it is no path.
 */
export function isGone({ machine }: Store, key: string, present: ReadonlySet<string> | null): boolean | null {
  if (present === null) return machine === '' ? !existsSync(key) : null;
  return key.startsWith(machine && `${machine} `) && !present.has(key);
}

export function saveFile(sql: Sql, { machine }: Store, row: FileRow): Promise<void> {
  const updates = 'signature = excluded.signature, companions = excluded.companions, policy = excluded.policy';
  return sql.insert('files', [{ machine, ...row }], `ON CONFLICT (machine, file) DO UPDATE SET ${updates}`);
}
