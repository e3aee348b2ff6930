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

  /** How many bytes are held for having been looked at. */
  get peekedBytes(): number {
    return this.#seen.reduce((sum, chunk) => sum + chunk.length, 0);
  }

  /** The first `size` bytes, for as long as the caller goes on. None is used up. */
  async *peek(size: number): AsyncGenerator<Uint8Array> {
    for (let index = 0, left = size; left > 0; index++) {
      const chunk = this.#seen[index] ?? (await this.#seeNext());
      if (!chunk) return;
      yield chunk.subarray(0, left);
      left -= chunk.length;
    }
  }

  /** The first `size` bytes, or all where there are fewer. */
  async head(size: number): Promise<Buffer> {
    const pieces: Uint8Array[] = [];
    for await (const piece of this.peek(size)) pieces.push(piece);
    return Buffer.concat(pieces);
  }

  async #seeNext(): Promise<Uint8Array | undefined> {
    const next = await this.#rest.next();
    if (next.done) return undefined;
    // A copy, since the producer may fill the same buffer again.
    this.#seen.push(Buffer.from(next.value));
    return this.#seen.at(-1);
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
