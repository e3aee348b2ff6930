// The threads of one sync take files from one list.
import type { LogHandle } from '@memscribe/core';
import type { Store, StoreOptions } from '../open-store.ts';
import { Ingester, type IngestOptions } from './ingester.ts';

export interface Assignment {
  options: StoreOptions;
  files: (LogHandle & { size: number })[];
  present: ReadonlySet<string> | null;
  /** Shared memory: the index of the next file. */
  next: Int32Array;
}

export async function takeFiles(
  store: Store,
  { files, present, next }: Assignment,
  { report, signal }: Pick<IngestOptions, 'report' | 'signal'>,
): Promise<void> {
  const ingester = new Ingester(store, { present, report, signal });
  while (!signal?.aborted) {
    const file = files[Atomics.add(next, 0, 1)];
    if (!file) break;
    await ingester.ingest(file);
    report({ source: file.source, path: file.path, readBytes: file.size });
    // Reading never waits, so signals and the other threads' news need a turn.
    await new Promise(setImmediate);
  }
  await ingester.flush();
}
