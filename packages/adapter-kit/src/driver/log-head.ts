import { LIMITS, type SourceRecord } from '@memscribe/core';

/** Counts the records at the start of a log, which are searched for its tool and its session. */
export class LogHead {
  #records = 0;
  #size = 0;

  add(record: SourceRecord): void {
    this.#records++;
    this.#size += record.text?.length ?? 0;
  }

  get isFull(): boolean {
    return this.#records >= LIMITS.headRecords || this.#size >= LIMITS.headBytes;
  }
}
