// Reading a log that may still be written to.
import { LineSplitter, type Redactor } from '@memscribe/capture/staged';
import { isJsonObject, type SourceRecord, tryParseJson } from '@memscribe/core';
import { digestOf } from '../records/digests.ts';
import type { Seam } from '../tables/logs.ts';

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** One record alone may be bookkeeping that a rewritten log has in the same place. */
const SEAM_RECORDS = 4;

/** The log is not what the store took it for, so it has to be read whole. */
export class NotAnAppend extends Error {}

export class Lines {
  readonly #chunks: Chunks;
  readonly #redactor: Redactor;
  readonly #from: Seam | undefined;
  #last: SourceRecord[] = [];

  /** With `from`, the chunks begin at its offset. */
  constructor(chunks: Chunks, redactor: Redactor, from?: Seam) {
    this.#chunks = chunks;
    this.#redactor = redactor;
    this.#from = from;
  }

  /** The new records, some at a time. A last line without a line end waits, unless it is whole. */
  async *[Symbol.asyncIterator](): AsyncGenerator<SourceRecord[]> {
    const splitter = new LineSplitter(this.#from);
    let known = this.#from?.records ?? 0;
    const fresh = (records: SourceRecord[]): SourceRecord[] => {
      if (known > 0) {
        const seen = records.splice(0, known);
        known -= seen.length;
        this.#last.push(...seen);
        if (known === 0 && this.seam(0)?.digest !== this.#from?.digest) throw new NotAnAppend();
      }
      this.#last = this.#last.concat(records.slice(-SEAM_RECORDS)).slice(-SEAM_RECORDS);
      return records;
    };
    for await (const chunk of this.#chunks) yield fresh(splitter.push(chunk));
    yield fresh(splitter.end().filter(({ text }) => isJsonObject(tryParseJson(text ?? ''))));
    if (known > 0) throw new NotAnAppend();
  }

  /** After the records that were given so far. Its digest is of redacted text, so that it betrays no secret. */
  seam(size: number): Seam | null {
    const [{ byte_offset: offset = null, line = null } = {}] = this.#last;
    if (offset === null || line === null) return null;
    const texts = this.#last.map((record) => `${record.byte_offset} ${this.#redactor.text(record.text ?? '')}`);
    return { offset, line, records: this.#last.length, digest: digestOf(texts.join('\n')), size };
  }
}
