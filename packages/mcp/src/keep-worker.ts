import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { openStore, type StoreOptions, watch } from '@memscribe/store';
import type { KeeperNews } from './keeper.ts';

async function keep(options: StoreOptions, port: MessagePort): Promise<void> {
  const stop = new AbortController();
  port.once('message', () => stop.abort());
  const tell = (news: KeeperNews): void => port.postMessage(news);
  const onProblem = (problem: string): void => tell({ problem });
  const store = await openStore(options);
  try {
    await watch(store, {
      signal: stop.signal,
      // The other core is for the answers, and for the agent that asks.
      first: { threads: 1 },
      onProblem,
      onReady: () => tell('ready'),
      onSync: ({ problems }) => problems.forEach(onProblem),
    });
  } finally {
    await store.engine.close();
    port.unref();
  }
}

if (parentPort) void keep(workerData, parentPort);
