/** A key, and `,"key":` as `size` bytes in little-endian words. */
export interface LabelledKey {
  key: string;
  label: Int32Array;
  size: number;
}

interface Shape {
  next: Map<string, Shape>;
  sorted?: LabelledKey[];
}

/** Tools' arguments can have any keys, so the memory of shapes is wiped when it holds this many. */
const MOST_SHAPES = 10_000;

/** Sorts and encodes the keys of each shape of object once. */
export class KeyOrders {
  #root: Shape = { next: new Map() };
  #shapes = 0;

  of(object: object): readonly LabelledKey[] {
    if (this.#shapes > MOST_SHAPES) [this.#root, this.#shapes] = [{ next: new Map() }, 0];
    let shape = this.#root;
    for (const key in object) shape = shape.next.get(key) ?? this.#extend(shape, key);
    shape.sorted ??= Object.keys(object).sort().map(labelled);
    return shape.sorted;
  }

  #extend(shape: Shape, key: string): Shape {
    const longer: Shape = { next: new Map() };
    shape.next.set(key, longer);
    this.#shapes++;
    return longer;
  }
}

function labelled(key: string): LabelledKey {
  const bytes = Buffer.from(`,${JSON.stringify(key)}:   `);
  const label = new Int32Array(bytes.length >> 2).map((_, word) => bytes.readInt32LE(4 * word));
  return { key, label, size: bytes.length - 3 };
}
