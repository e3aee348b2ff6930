import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { MemscribeError } from '@memscribe/core';
import type { Store } from '../open-store.ts';
import type { IngestOptions } from './ingester.ts';
import { type Assignment, takeFiles } from './share-out.ts';

/** This thread and `threads - 1` more. A failure of one stops them all. */
export async function takeFilesOnThreads(
  store: Store,
  assignment: Assignment,
  threads: number,
  { report, signal }: Pick<IngestOptions, 'report' | 'signal'>,
): Promise<void> {
  const stop = new AbortController();
  const either = signal ? AbortSignal.any([signal, stop.signal]) : stop.signal;
  const workers = Array.from({ length: threads - 1 }, async () => {
    const worker = new Worker(new URL('./sync-worker.cjs', import.meta.url), { workerData: assignment });
    worker.on('message', report);
    either.addEventListener('abort', () => worker.postMessage('stop'));
    // An error loses its class on the way.
    await once(worker, 'exit').catch((error: Error) => Promise.reject(new MemscribeError('store', error.message)));
  });
  const all = [takeFiles(store, assignment, { report, signal: either }), ...workers];
  for (const each of all) each.catch(() => stop.abort());
  for (const result of await Promise.allSettled(all)) if (result.status === 'rejected') throw result.reason;
}
