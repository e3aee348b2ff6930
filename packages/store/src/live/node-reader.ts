// Reads one log again and again, and each time only what it must.
import { findAdapter, LogCapture, type OutputOptions } from '@memscribe/capture';
import { compileRules, type OpenLog, openLog, readFileChunks } from '@memscribe/capture/staged';
import type { CaptureItem, LogHandle, SourceRecord } from '@memscribe/core';
import { Lines, NotAnAppend } from '../sync/lines.ts';
import type { Seam } from '../tables/logs.ts';
import { hasOnlyGrown, type Outset } from './outset.ts';

/** `age` is as far as the place in the log shows it. */
export interface Batch {
  items: CaptureItem[];
  age: 'old' | 'new' | 'unsure';
}

export class NodeReader {
  readonly #log: LogHandle;
  readonly #options: OutputOptions;
  #tail: { capture: LogCapture; seam: Seam } | null = null;

  constructor(log: LogHandle, options: OutputOptions) {
    this.#log = log;
    this.#options = options;
  }

  /** What was given before comes again, unless the log has only grown. Without an outset, all of it is new. */
  async *read(outset: Outset | undefined): AsyncGenerator<Batch> {
    const { path, source } = this.#log;
    const tail = this.#tail;
    this.#tail = null;
    try {
      if (tail) {
        const chunks = readFileChunks(path, tail.seam.offset);
        for await (const records of this.#lines(tail.capture, chunks, tail.seam))
          yield { items: tail.capture.push(records), age: 'new' };
        return;
      }
    } catch (error) {
      if (!(error instanceof NotAnAppend)) throw error;
    }
    // Before the log is open: closing a file drops the locks that SQLite holds on it.
    const oldBytes = !outset ? 0 : hasOnlyGrown(path, outset) ? outset.size : null;
    const log = (await openLog(path, { as: findAdapter(source) })) as OpenLog;
    const capture = new LogCapture(log.adapter, { ...this.#options, hints: log.hints });
    for await (const unit of log.units ?? []) yield { items: capture.push([unit]), age: outset ? 'unsure' : 'new' };
    if (log.units) return;
    for await (const records of this.#lines(capture, log.chunks)) {
      const old = oldBytes ? records.findLastIndex((record) => endOf(record) <= oldBytes) + 1 : 0;
      yield { items: capture.push(records.slice(0, old)), age: 'old' };
      yield { items: capture.push(records.slice(old)), age: oldBytes === null ? 'unsure' : 'new' };
    }
  }

  async *#lines(capture: LogCapture, chunks: OpenLog['chunks'], from?: Seam): AsyncGenerator<SourceRecord[]> {
    const lines = new Lines(chunks, compileRules(this.#options.rules).redactor, from);
    yield* lines;
    const seam = lines.seam(0);
    // Until it has opened, it may be the first half of a document.
    this.#tail = seam && capture.records > 0 ? { capture, seam } : null;
  }
}

const endOf = ({ byte_offset, text }: SourceRecord): number => (byte_offset ?? 0) + Buffer.byteLength(text ?? '');
