import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { joinStore } from '../open-store.ts';
import { type Assignment, takeFiles } from './share-out.ts';

async function work(assignment: Assignment, port: MessagePort): Promise<void> {
  const stop = new AbortController();
  port.once('message', () => stop.abort());
  const store = await joinStore(assignment.options);
  try {
    await takeFiles(store, assignment, { report: (news) => port.postMessage(news), signal: stop.signal });
  } finally {
    await store.engine.close();
    port.unref();
  }
}

if (parentPort) void work(workerData, parentPort);
