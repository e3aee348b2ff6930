/** A text is scanned in pieces of this many characters, as bytes, which are far quicker to read than a string. */
const PIECE = 1 << 15;
/** So that an anchor which begins in a piece also ends in it. */
const LONGEST_ANCHOR = 32;

const bytes = Buffer.alloc(PIECE + LONGEST_ANCHOR + 8);
const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const candidates = new Int32Array(bytes.length >> 2);

/** Keeps three characters of a word, without their letter case. Others that it merges only cost a closer look. */
const RUN = 0x5f5f5f;

export interface Hit<Owner> {
  at: number;
  owner: Owner;
}

interface Entry<Owner> {
  anchor: string;
  /** Where in the anchor the three characters stand by which it is found. */
  lead: number;
  owner: Owner;
}

/** Finds any of many short literals in one pass, by a table of the three rarest characters in a row of each. */
export class AnchorIndex<Owner> {
  /** The bucket of each run. The table is nearly empty, so few of its pages are ever in memory. */
  readonly #slots = new Uint8Array(RUN + 1);
  readonly #buckets: Entry<Owner>[][] = [[]];

  /** An anchor is 2 to 32 characters of ASCII, in any letter case. */
  constructor(entries: Iterable<[anchor: string, owner: Owner]>) {
    for (const [text, owner] of entries) {
      const anchor = text.toLowerCase();
      const entry = { anchor, lead: rarestRun(anchor), owner };
      let ownBucket = 0;
      for (const slot of slotsOf(anchor.slice(entry.lead, entry.lead + 3))) {
        this.#slots[slot] ||= ownBucket ||= this.#buckets.push([]) - 1;
        const bucket = this.#buckets[this.#slots[slot] ?? 0] ?? [];
        if (bucket.at(-1) !== entry) bucket.push(entry);
      }
    }
    if (this.#buckets.length > 256) throw new RangeError('too many anchors for a table of bytes');
  }

  /** Where anchors begin, in order. Beyond Latin-1, a character may pass for an ASCII one. */
  find(text: string): Hit<Owner>[] {
    const hits: Hit<Owner>[] = [];
    for (let offset = 0; offset < text.length; offset += PIECE) {
      const piece = text.length <= PIECE ? text : text.slice(offset, offset + PIECE + LONGEST_ANCHOR);
      const size = bytes.write(piece, 'latin1');
      words.setInt32(size, 0);
      for (let index = 0, count = listCandidates(this.#slots, size); index < count; index++) {
        const first = candidates[index] as number;
        for (let at = first; at < first + 4; at++) {
          const bucket = this.#slots[words.getInt32(at, true) & RUN] as number;
          if (bucket !== 0) confirm(this.#buckets[bucket] ?? [], at, offset, hits);
        }
      }
    }
    return hits;
  }
}

/** A run of two characters stands for all that begin with them. */
function slotsOf(run: string): number[] {
  const pair = run.charCodeAt(0) | (run.charCodeAt(1) << 8);
  const thirds = run.length === 3 ? [run.charCodeAt(2)] : Array.from({ length: 128 }, (_, byte) => byte);
  return thirds.map((third) => (pair | (third << 16)) & RUN);
}

/** The characters of prose and code, the commonest first. */
const BY_FREQUENCY = '-et aoinsrlcdpumh/_.fgb:0ywv1kx';

function rarestRun(anchor: string): number {
  const rarity = (at: number): number => BY_FREQUENCY.indexOf(anchor.charAt(at)) + 1 || BY_FREQUENCY.length;
  let best = 0;
  for (let at = 1, gain = 0, bestGain = 0; at + 3 <= anchor.length; at++) {
    gain += rarity(at + 2) - rarity(at - 1);
    if (gain > bestGain) [best, bestGain] = [at, gain];
  }
  return best;
}

/** Lists each group of four places at one of which a run may stand, without a branch, and gives their number. */
function listCandidates(slots: Uint8Array, size: number): number {
  let count = 0;
  for (let at = 0; at < size; at += 4) {
    const first = words.getInt32(at, true);
    const second = words.getInt32(at + 2, true);
    const buckets =
      (slots[first & RUN] as number) |
      (slots[(first >> 8) & RUN] as number) |
      (slots[second & RUN] as number) |
      (slots[(second >> 8) & RUN] as number);
    candidates[count] = at;
    count += (buckets + 0xff) >> 8;
  }
  return count;
}

function confirm<Owner>(bucket: readonly Entry<Owner>[], at: number, offset: number, hits: Hit<Owner>[]): void {
  for (const { anchor, lead, owner } of bucket) {
    const start = at - lead;
    if (start >= 0 && start < PIECE && standsAt(anchor, start)) insertInOrder(hits, { at: offset + start, owner });
  }
}

function standsAt(anchor: string, at: number): boolean {
  for (let index = 0; index < anchor.length; index++) {
    const byte = bytes[at + index] as number;
    if ((byte >= 0x41 && byte <= 0x5a ? byte | 0x20 : byte) !== anchor.charCodeAt(index)) return false;
  }
  return true;
}

/** A hit is late by less than an anchor's length, so its place is near the end. */
function insertInOrder<Owner>(hits: Hit<Owner>[], hit: Hit<Owner>): void {
  let place = hits.length;
  while (place > 0 && (hits[place - 1] as Hit<Owner>).at > hit.at) place--;
  if (place === hits.length) hits.push(hit);
  else hits.splice(place, 0, hit);
}
