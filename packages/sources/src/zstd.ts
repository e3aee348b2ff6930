// Walks the frames and blocks of zstd (RFC 8878), because the decoder believes every size that they declare.
import { LIMITS } from '@memscribe/core';
import { Decompress } from 'fzstd';
import { ByteReader } from './byte-reader.ts';
import { frameKind, MAGIC_BYTES } from './zstd-magic.ts';

const LARGEST_BLOCK = 128 * 1024;
const RLE_BLOCK = 1;
/** The decoder makes a window for each frame and moves it after each block, so even empty ones cost a share of it. */
const FRAME_SHARE = 1 / 32;
const BLOCK_SHARE = 1 / 256;

/** Ends the data early. Any other error is the input's own, such as a failed read. */
class Stop extends Error {}

const damaged = (cause: string): Stop => new Stop(`damaged zstd data: ${cause}`);

/** The decompressed bytes, up to damage or a limit, which `onDamage` is told. */
export async function* inflateZstd(
  chunks: AsyncIterable<Uint8Array>,
  onDamage: (problem: string) => void,
): AsyncGenerator<Uint8Array> {
  try {
    yield* new Inflater(new ByteReader(chunks)).frames();
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    onDamage(error.message);
  }
}

class Inflater {
  readonly #input: ByteReader;
  #chargedBytes = 0;

  constructor(input: ByteReader) {
    this.#input = input;
  }

  async *frames(): AsyncGenerator<Uint8Array> {
    while (!(await this.#input.isAtEnd())) {
      const magic = await this.#read(MAGIC_BYTES);
      const kind = frameKind(magic);
      if (kind === null) throw damaged(`no frame at byte ${this.#input.offset - MAGIC_BYTES}`);
      if (kind === 'data') yield* this.#dataFrame(magic);
      else await this.#skip((await this.#read(4)).readUInt32LE());
    }
  }

  async *#dataFrame(magic: Buffer): AsyncGenerator<Uint8Array> {
    const { header, window, hasChecksum } = await this.#frameHeader();
    const blocks: Uint8Array[] = [];
    const decoder = new Decompress((block) => blocks.push(block));
    const feed = (bytes: Uint8Array, isLast = false): Uint8Array[] => {
      try {
        decoder.push(bytes, isLast);
      } catch (error) {
        throw damaged((error as Error).message);
      }
      return blocks.splice(0);
    };

    feed(Buffer.concat([magic, header]));
    for (let isLast = false; !isLast; ) {
      const blockHeader = await this.#read(3);
      const fields = blockHeader.readUIntLE(0, 3);
      const size = fields >> 3;
      if (size > LARGEST_BLOCK) throw damaged(`a block of ${size} bytes at byte ${this.#input.offset - 3}`);
      isLast = (fields & 1) === 1;
      const body = await this.#read(((fields >> 1) & 3) === RLE_BLOCK ? 1 : size);
      // Apart, since the decoder lets go of its input only when it joins two pieces.
      yield* this.#charge([...feed(blockHeader), ...feed(body)], window * BLOCK_SHARE);
    }
    yield* this.#charge(feed(await this.#read(hasChecksum ? 4 : 0), true), window * FRAME_SHARE);
  }

  async #frameHeader(): Promise<{ header: Buffer; window: number; hasChecksum: boolean }> {
    const start = this.#input.offset - MAGIC_BYTES;
    const descriptor = await this.#read(1);
    const flags = descriptor.readUInt8();
    const isOneSegment = (flags & 0x20) !== 0;
    const windowField = await this.#read(isOneSegment ? 0 : 1);
    const dictionary = await this.#read([0, 1, 2, 4][flags & 3] as number);
    const contentSize = await this.#read([Number(isOneSegment), 2, 4, 8][flags >> 6] as number);
    if (dictionary.some((byte) => byte !== 0)) throw new Stop(`the zstd frame at byte ${start} needs a dictionary`);
    const window = isOneSegment ? contentSizeOf(contentSize) : windowSizeOf(windowField.readUInt8());
    if (window > LIMITS.zstdWindowBytes) {
      const limit = LIMITS.zstdWindowBytes;
      throw new Stop(`the zstd frame at byte ${start} has a window of ${window} bytes, over the limit of ${limit}`);
    }
    const header = Buffer.concat([descriptor, windowField, dictionary, contentSize]);
    return { header, window, hasChecksum: (flags & 4) !== 0 };
  }

  #charge(blocks: Uint8Array[], least: number): Uint8Array[] {
    const size = blocks.reduce((sum, block) => sum + block.length, 0);
    this.#chargedBytes += Math.max(size, least);
    const { offset } = this.#input;
    if (this.#chargedBytes <= Math.max(LIMITS.zstdFreeBytes, LIMITS.zstdRatio * offset)) return blocks;
    throw new Stop(
      `the first ${offset} bytes of zstd data expand past the limit of ${LIMITS.zstdFreeBytes} bytes and ${LIMITS.zstdRatio} times their size`,
    );
  }

  async #skip(size: number): Promise<void> {
    for (let left = size; left > 0; left -= LARGEST_BLOCK) await this.#read(Math.min(left, LARGEST_BLOCK));
  }

  async #read(size: number): Promise<Buffer> {
    const bytes = await this.#input.read(size);
    if (bytes.length < size) throw damaged('unexpected EOF');
    return bytes;
  }
}

function contentSizeOf(field: Buffer): number {
  return field.reduceRight((size, byte) => 256 * size + byte, 0) + (field.length === 2 ? 256 : 0);
}

function windowSizeOf(field: number): number {
  return 2 ** (10 + (field >> 3)) * (1 + (field & 7) / 8);
}
