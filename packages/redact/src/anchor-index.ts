/** A text is scanned in pieces of this many characters, as bytes, which are far quicker to read than a string. */
const PIECE = 1 << 15;
/** So that an anchor which begins in a piece also ends in it. */
const LONGEST_ANCHOR = 32;
const SLOT_BITS = 16;

const bytes = Buffer.alloc(PIECE + LONGEST_ANCHOR + 4);
const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Makes letters lower case. Other characters that it merges only cost a closer look. */
const FOLD = 0x20202020;
/** The slot of the three characters in the upper bytes of a folded word. */
const slotOf = (upperBytes: number): number => Math.imul(upperBytes, 0x9e3779b1) >>> (32 - SLOT_BITS);

export interface Hit<Owner> {
  at: number;
  owner: Owner;
}

/** Finds any of many short literals in one pass, by a table of their first three characters. */
export class AnchorIndex<Owner> {
  readonly #slots = new Uint8Array(1 << SLOT_BITS);
  readonly #buckets: { anchor: Uint8Array; owner: Owner }[][] = [[]];

  /** An anchor of two characters stands for all that begin with them. */
  constructor(entries: Iterable<[anchor: string, owner: Owner]>) {
    for (const [text, owner] of entries) {
      const anchor = Buffer.from(text.toLowerCase(), 'latin1');
      const thirds = anchor.length > 2 ? [anchor[2] ?? 0] : Array.from({ length: 96 }, (_, index) => index + 32);
      const slots = thirds.map((third) => slotOf((anchor.readUInt16LE(0) | (third << 16) | FOLD) << 8));
      for (const slot of new Set(slots)) {
        this.#slots[slot] ||= this.#buckets.push([]) - 1;
        this.#buckets[this.#slots[slot] ?? 0]?.push({ anchor, owner });
      }
    }
    if (this.#buckets.length > 256) throw new RangeError('too many anchors for a table of bytes');
  }

  /** Where anchors begin, in any letter case, in order. Beyond Latin-1, a character may pass for an ASCII one. */
  find(text: string): Hit<Owner>[] {
    const hits: Hit<Owner>[] = [];
    for (let offset = 0; offset < text.length; offset += PIECE) {
      const size = bytes.write(
        text.length <= PIECE ? text : text.slice(offset, offset + PIECE + LONGEST_ANCHOR),
        'latin1',
      );
      words.setInt32(size, 0);
      const end = Math.min(size, PIECE);
      for (let at = nextCandidate(this.#slots, 0, end); at < end; at = nextCandidate(this.#slots, at + 2, end)) {
        this.#confirm(at, offset, hits);
        if (at + 1 < end) this.#confirm(at + 1, offset, hits);
      }
    }
    return hits;
  }

  #confirm(at: number, offset: number, hits: Hit<Owner>[]): void {
    const bucket = this.#slots[slotOf((words.getInt32(at, true) | FOLD) << 8)] as number;
    if (bucket === 0) return;
    for (const { anchor, owner } of this.#buckets[bucket] ?? [])
      if (standsAt(anchor, at)) hits.push({ at: offset + at, owner });
  }
}

/** The first pair of places, from `from` on, of which one may begin an anchor. One word holds both beginnings. */
function nextCandidate(slots: Uint8Array, from: number, end: number): number {
  let at = from;
  for (; at < end; at += 2) {
    const word = words.getInt32(at, true) | FOLD;
    if (((slots[slotOf(word << 8)] as number) | (slots[slotOf(word & ~0xff)] as number)) !== 0) break;
  }
  return at;
}

function standsAt(anchor: Uint8Array, at: number): boolean {
  for (let index = 0; index < anchor.length; index++) {
    const byte = bytes[at + index] as number;
    if ((byte >= 0x41 && byte <= 0x5a ? byte | 0x20 : byte) !== anchor[index]) return false;
  }
  return true;
}
