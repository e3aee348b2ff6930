import { readdirSync, readFileSync, statSync } from 'node:fs';
import { normalize, sep } from 'node:path';
import type { MemscribeError, ReadPort } from '@memscribe/core';
import { describeFailure } from './describe-failure.ts';

export interface DiskListener {
  /** Each folder that is looked into, whether it is there or not. */
  onFolder?: ((folder: string) => void) | undefined;
  /** With it, a folder that cannot be read counts as empty and stops no listing. */
  onFailure?(failure: MemscribeError): void;
}

/** This machine's files, read-only. Handing a call to the thread pool costs more than the call, so each is made here. */
export function createDiskPort(listener: DiskListener = {}): ReadPort {
  return {
    // Who asks for one folder alone can tell best what its failure means.
    listFiles: async (folder, depth) =>
      filesBelow(folder, depth, depth > 0 ? listener : { onFolder: listener.onFolder }).sort(),
    readText: async (path) => unlessMissing(path, () => new TextDecoder().decode(readFileSync(path))),
  };
}

export const diskPort: ReadPort = createDiskPort();

/** Links are followed; `depth` ends a cycle of them. */
function filesBelow(
  folder: string,
  depth: number,
  listener: DiskListener,
  found: string[] = [],
  isTop = true,
): string[] {
  listener.onFolder?.(folder);
  const list = () => (statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder, { withFileTypes: true }) : []);
  const entries = unlessMissing(folder, list, listener.onFailure) ?? [];
  // Joining each name would be most of the cost of a listing.
  const start = entries.length > 0 && isTop ? normalize(folder + sep) : folder + sep;
  for (const entry of entries) {
    const path = start + entry.name;
    const target = entry.isSymbolicLink() ? unlessMissing(path, () => statSync(path), listener.onFailure) : entry;
    if (target?.isFile()) found.push(path);
    else if (target?.isDirectory() && depth > 0) filesBelow(path, depth - 1, listener, found, false);
  }
  return found;
}

function unlessMissing<Result>(path: string, attempt: () => Result, report?: DiskListener['onFailure']): Result | null {
  try {
    return attempt();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR' || code === 'ELOOP') return null;
    if (!report) throw describeFailure(path, error);
    report(describeFailure(path, error));
    return null;
  }
}
