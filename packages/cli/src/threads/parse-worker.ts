import { once } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { captureTo, MemscribeError, NdjsonEncoder, type Sink } from '@memscribe/capture';
import type { Assignment, Report } from './messages.ts';

/** How far a worker may run ahead of the output. */
const MOST_UNPRINTED_BYTES = 32 * 1024 * 1024;

async function work({ files, options }: Assignment, port: MessagePort): Promise<void> {
  const encoder = new NdjsonEncoder();
  const send = (report: Report, transfer: ArrayBuffer[] = []): void => port.postMessage(report, transfer);
  let unprinted = 0;
  port.on('message', (printed: number) => {
    unprinted -= printed;
  });
  const sink: Sink = {
    async write(items) {
      const ndjson = new Uint8Array(encoder.encode(items));
      unprinted += ndjson.length;
      send({ ndjson }, [ndjson.buffer]);
      while (unprinted > MOST_UNPRINTED_BYTES) await once(port, 'message');
    },
  };
  for (const file of files) {
    try {
      send({ summary: await captureTo(sink, file, options) });
    } catch (error) {
      if (!(error instanceof MemscribeError)) throw error;
      send({ refusal: { code: error.code, message: error.message } });
    }
  }
}

if (parentPort) void work(workerData, parentPort);
