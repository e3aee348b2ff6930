export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Chunks whose beginning can be looked at before they are read. */
export class PeekableChunks implements AsyncIterable<Uint8Array> {
  readonly #rest: AsyncGenerator<Uint8Array>;
  readonly #seen: Uint8Array[] = [];

  constructor(chunks: Chunks) {
    this.#rest = (async function* () {
      yield* chunks;
    })();
  }

  /** The chunks from the start, for as long as the caller goes on. None is used up. */
  async *peek(): AsyncGenerator<Uint8Array> {
    yield* this.#seen;
    for (let next = await this.#rest.next(); !next.done; next = await this.#rest.next()) {
      // A copy, since the producer may fill the same buffer again.
      this.#seen.push(Buffer.from(next.value));
      yield next.value;
    }
  }

  /** The first `size` bytes, or all where there are fewer. */
  async head(size: number): Promise<Buffer> {
    let length = 0;
    for await (const chunk of this.peek()) {
      length += chunk.length;
      if (length >= size) break;
    }
    return Buffer.concat(this.#seen, Math.min(size, length));
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array> {
    try {
      yield* this.#seen.splice(0);
      yield* this.#rest;
    } finally {
      await this.close();
    }
  }

  async close(): Promise<void> {
    await this.#rest.return(undefined);
  }
}
