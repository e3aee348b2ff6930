/** A key, and `,"key":` as `size` bytes in little-endian words. */
export interface LabelledKey {
  key: string;
  label: Int32Array;
  size: number;
}

/** The keys of an object so far. */
class Shape {
  readonly key: string;
  readonly longer: Map<string, Shape> = new Map();
  /** The one of those that came last, which mostly comes again. */
  likely: Shape | undefined;
  sorted: LabelledKey[] | undefined;

  constructor(key: string) {
    this.key = key;
  }
}

/** Tools' arguments can have any keys, so the memory of shapes is wiped when it holds this many. */
const MOST_SHAPES = 10_000;

/** Sorts and encodes the keys of each shape of object once. */
export class KeyOrders {
  #root = new Shape('');
  #shapes = 0;

  of(object: object): readonly LabelledKey[] {
    if (this.#shapes > MOST_SHAPES) [this.#root, this.#shapes] = [new Shape(''), 0];
    let shape = this.#root;
    for (const key in object) {
      if (shape.likely?.key !== key) shape.likely = shape.longer.get(key) ?? this.#extend(shape, key);
      shape = shape.likely;
    }
    shape.sorted ??= Object.keys(object).sort().map(labelled);
    return shape.sorted;
  }

  #extend(shape: Shape, key: string): Shape {
    const longer = new Shape(key);
    shape.longer.set(key, longer);
    this.#shapes++;
    return longer;
  }
}

function labelled(key: string): LabelledKey {
  const bytes = Buffer.from(`,${JSON.stringify(key)}:   `);
  const label = new Int32Array(bytes.length >> 2).map((_, word) => bytes.readInt32LE(4 * word));
  return { key, label, size: bytes.length - 3 };
}
