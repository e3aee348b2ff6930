const BITS = 6;
const WINDOW_MASK = (1 << (3 * BITS)) - 1;

/** Six bits of a character, the same for both letter cases. Characters that share them only cost a closer look. */
const FOLD = Uint8Array.from({ length: 128 }, (_, code) => String.fromCharCode(code).toUpperCase().charCodeAt(0) & 63);

/** Finds any of many short literals in one pass, by a table of their first three characters. */
export class AnchorIndex<Owner> {
  readonly #slots = new Uint8Array(WINDOW_MASK + 1);
  readonly #buckets: { anchor: string; owner: Owner | null }[][] = [[]];

  /** An anchor without an owner is found all the same. */
  constructor(entries: Iterable<[anchor: string, owner: Owner | null]>) {
    for (const [anchor, owner] of entries) {
      const window = windowAt(anchor, 0);
      this.#slots[window] ||= this.#buckets.push([]) - 1;
      this.#buckets[this.#slots[window] ?? 0]?.push({ anchor: anchor.toLowerCase(), owner });
    }
  }

  /** Where the first anchor at or after `from` begins, or -1. */
  next(text: string, from: number): number {
    const slots = this.#slots;
    for (let index = from, window = 0; index < text.length; index++) {
      window = ((window << BITS) | (FOLD[text.charCodeAt(index) & 127] as number)) & WINDOW_MASK;
      if (slots[window] !== 0 && index - 2 >= from && this.#beginsAt(text, index - 2, slots[window] as number))
        return index - 2;
    }
    return -1;
  }

  /** The owners of the anchors that begin at `index`. */
  ownersAt(text: string, index: number): Owner[] {
    const bucket = this.#buckets[this.#slots[windowAt(text, index)] ?? 0] ?? [];
    const owners: Owner[] = [];
    for (const { anchor, owner } of bucket) if (owner && startsWithFolded(text, anchor, index)) owners.push(owner);
    return owners;
  }

  #beginsAt(text: string, index: number, slot: number): boolean {
    for (const { anchor } of this.#buckets[slot] ?? []) if (startsWithFolded(text, anchor, index)) return true;
    return false;
  }
}

function windowAt(text: string, index: number): number {
  const fold = (offset: number): number => FOLD[text.charCodeAt(index + offset) & 127] ?? 0;
  return (fold(0) << (2 * BITS)) | (fold(1) << BITS) | fold(2);
}

function startsWithFolded(text: string, lowerCase: string, index: number): boolean {
  for (let offset = 0; offset < lowerCase.length; offset++) {
    const code = text.charCodeAt(index + offset);
    if ((code >= 65 && code <= 90 ? code + 32 : code) !== lowerCase.charCodeAt(offset)) return false;
  }
  return true;
}
