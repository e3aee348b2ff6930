import { RecordDriver } from '@memscribe/adapter-kit';
import {
  type Adapter,
  type CaptureEvent,
  type CaptureItem,
  type EventBody,
  type Hints,
  MemscribeError,
  type SourceRecord,
} from '@memscribe/core';
import { bearsOnNodes, Pipeline } from '@memscribe/pipeline';
import type { Redactor } from '@memscribe/redact';
import { LineSplitter } from '@memscribe/sources';
import { AT_START, type Checkpoint, restoreState, saveState } from './checkpoint.ts';
import { checkEmit, type OutputOptions } from './options.ts';
import { compileRules } from './user-rules.ts';

export interface LogCaptureOptions extends OutputOptions {
  hints?: Hints | undefined;
  /** Go on from here. The bytes that follow must start at its `offset`. */
  resume?: Checkpoint | undefined;
}

/** Unknown events are counted even where they are not emitted. */
const isNeededForNodes = (body: EventBody): boolean => body.kind === 'unknown' || bearsOnNodes(body);

/** The last record of a log that ended early. */
export function damageRecord(problem: string): SourceRecord {
  return { text: null, problem, line: null, byte_offset: null };
}

/** Captures one log, piece by piece and without I/O. Each call gives the events and nodes that are now settled. */
export class LogCapture {
  readonly #splitter: LineSplitter;
  readonly #driver: RecordDriver<unknown>;
  readonly #pipeline: Pipeline;
  readonly #redactor: Redactor | null;
  #events: CaptureEvent[] = [];
  #unknownRecords = 0;
  #lastUnknownRecord = -1;

  constructor(adapter: Adapter, options: LogCaptureOptions = {}) {
    const { resume = AT_START, hints = {}, raw = true, content = true } = options;
    const emit = checkEmit(options.emit);
    const saved = restoreState(resume);
    const { redactor, gateRules } = compileRules(options.rules);
    this.#redactor = options.redact === false ? null : redactor;
    this.#splitter = new LineSplitter(resume);
    this.#pipeline = new Pipeline({ emit, redactor: this.#redactor, gateRules, content, state: saved.pipeline });
    this.#driver = new RecordDriver(
      adapter,
      {
        hints,
        raw: raw && content && emit !== 'nodes',
        forNodes: emit === 'nodes' ? isNeededForNodes : undefined,
        state: saved.driver,
      },
      (event) => {
        if (event.kind === 'unknown' && event.provenance.record > this.#lastUnknownRecord) {
          this.#unknownRecords++;
          this.#lastUnknownRecord = event.provenance.record;
        }
        this.#events.push(event);
      },
    );
  }

  /** How many records were read, those before the checkpoint included. */
  get records(): number {
    return this.#driver.state?.records ?? 0;
  }

  /** How many of the records since the checkpoint gave an `unknown` event. */
  get unknownRecords(): number {
    return this.#unknownRecords;
  }

  /** Takes the next bytes of a JSON Lines log. A line waits for its line end. */
  write(chunk: Uint8Array): CaptureItem[] {
    this.read(chunk);
    return this.settle();
  }

  /** The first half of `write`. What it has read waits, in memory, for `settle` or any other call that gives items. */
  read(chunk: Uint8Array): void {
    this.#driver.push(this.#splitter.push(chunk));
  }

  settle(): CaptureItem[] {
    return this.#pipeline.push(this.#events.splice(0));
  }

  /** Takes whole records, such as a document's messages. */
  push(records: Iterable<SourceRecord>): CaptureItem[] {
    this.#driver.push([...records]);
    return this.settle();
  }

  /** The log is over. Do not call it while tailing. `problem` says why it ended early, and becomes a last record. */
  end(problem?: string): CaptureItem[] {
    const records = this.#splitter.end();
    if (problem !== undefined) records.push(damageRecord(problem));
    this.#driver.push(records);
    this.#driver.end();
    return this.settle();
  }

  /** Resuming from it gives the same output as going on would. */
  checkpoint(): Checkpoint {
    if (this.#events.length > 0) throw new MemscribeError('invalid_option', 'call settle() before checkpoint()');
    const { state } = this.#driver;
    if (!state) return AT_START;
    return { ...this.#splitter.position, state: saveState(state, this.#pipeline.state, this.#redactor) };
  }
}
