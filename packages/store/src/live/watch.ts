import type { Store } from '../open-store.ts';
import { type SyncOptions, type SyncReport, sync } from '../sync/sync.ts';
import { Following, type FollowOptions } from './follow.ts';

interface WatchOptions extends FollowOptions {
  /** For the first sync alone. */
  first?: Pick<SyncOptions, 'threads' | 'onProgress'>;
  onSync(report: SyncReport): void;
}

/** Keeps the store in step with the logs, until the signal. Only a failure of the store itself is thrown. */
export function watch(store: Store, options: WatchOptions): Promise<void> {
  const syncWith = async (more?: SyncOptions): Promise<void> =>
    options.onSync(await sync(store, { ...options, ...more }));
  return new Following(
    {
      begin: () => syncWith(options.first),
      read: (logs) => syncWith({ logs }),
      // Only a sync of all logs can tell one that has moved from a copy.
      review: () => syncWith(),
    },
    options,
  ).run();
}
