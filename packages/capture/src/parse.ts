import type { CaptureItem, Sink } from '@memscribe/core';
import { type Chunks, FILE_CHUNK_BYTES } from '@memscribe/sources';
import { LogCapture } from './log-capture.ts';
import { type LogInput, openLog } from './open-log.ts';
import { checkEmit, type ParseOptions } from './options.ts';
import { checkRules } from './user-rules.ts';

export interface CaptureSummary {
  /** `null` for a log without a record. */
  source: string | null;
  records: number;
  unknownRecords: number;
}

/** Few records bear on nodes. One at a time, each would find the pipeline's code gone from the processor's cache. */
const CHUNKS_FOR_NODES = 20;

/** The events and nodes of a log file, in order. */
export function parseFile(path: string, options: ParseOptions = {}): AsyncGenerator<CaptureItem> {
  return flatten(batchesOf(path, options));
}

/** The same for a log's bytes, such as a readable stream. */
export function parseStream(chunks: Chunks, options: ParseOptions = {}): AsyncGenerator<CaptureItem> {
  return flatten(batchesOf(chunks, options));
}

/** Sends the events and nodes of a log to `sink`, in batches. */
export async function captureTo(sink: Sink, input: LogInput, options: ParseOptions = {}): Promise<CaptureSummary> {
  const summary: CaptureSummary = { source: null, records: 0, unknownRecords: 0 };
  for await (const batch of batchesOf(input, options, summary)) if (batch.length > 0) await sink.write(batch);
  return summary;
}

async function* batchesOf(
  input: LogInput,
  options: ParseOptions,
  summary?: CaptureSummary,
): AsyncGenerator<CaptureItem[]> {
  checkEmit(options.emit);
  checkRules(options.rules);
  const log = await openLog(input, options);
  if (!log) return;
  const capture = new LogCapture(log.adapter, { ...options, hints: log.hints });
  const chunksAtOnce = typeof input === 'string' && options.emit === 'nodes' ? CHUNKS_FOR_NODES : 1;
  let chunks = 0;
  for await (const chunk of log.chunks) {
    capture.read(chunk);
    // A short chunk may be a pipe's, and then the next one can be long in coming.
    if (++chunks % chunksAtOnce === 0 || chunk.length < FILE_CHUNK_BYTES) yield capture.settle();
  }
  for await (const unit of log.units ?? []) yield capture.push([unit]);
  yield capture.end(log.damage);
  const { records, unknownRecords } = capture;
  if (summary) Object.assign(summary, { source: log.adapter.source, records, unknownRecords });
}

async function* flatten(batches: AsyncIterable<CaptureItem[]>): AsyncGenerator<CaptureItem> {
  for await (const batch of batches) yield* batch;
}
