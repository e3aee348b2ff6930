// The state of a capture grows with its log. Only its recent end is saved, so that an append costs what it appends.

const RECENT_ENTRIES = 400;

/** What a resumed capture has wanted of the entries that were left behind. */
export interface Misses {
  keys: Set<string>;
  /** It went through a whole collection, or back to an earlier turn. */
  needsAll: boolean;
}

function miss(key: string, { keys }: Misses): false {
  keys.add(key);
  return false;
}

/** A map without its oldest entries. It notes each question that one of them might have answered. */
class RecentMap<Value> extends Map<string, Value> {
  readonly #misses: Misses;

  constructor(entries: [string, Value][], misses: Misses) {
    super();
    for (const [key, value] of entries) super.set(key, value);
    this.#misses = misses;
  }

  override has(key: string): boolean {
    return super.has(key) || miss(key, this.#misses);
  }
  override get(key: string): Value | undefined {
    return this.has(key) ? super.get(key) : undefined;
  }
  override delete(key: string): boolean {
    return this.has(key) && super.delete(key);
  }
}

class RecentSet extends Set<string> {
  readonly #misses: Misses;

  constructor(keys: string[], misses: Misses) {
    super(keys);
    this.#misses = misses;
  }

  override has(key: string): boolean {
    return super.has(key) || miss(key, this.#misses);
  }
  override delete(key: string): boolean {
    return this.has(key) && super.delete(key);
  }
}

const WHOLE_VIEWS = [Symbol.iterator, 'entries', 'keys', 'values', 'forEach', 'size', 'clear'] as const;

function watchWholeViews<Collection extends object>(collection: Collection, misses: Misses): Collection {
  for (const view of WHOLE_VIEWS) {
    const get = (): unknown => {
      misses.needsAll = true;
      return Reflect.get(Object.getPrototypeOf(collection), view, collection);
    };
    Object.defineProperty(collection, view, { get });
  }
  return collection;
}

/** `state` as JSON, with only the latest entries of each map and set, and the keys of the others. */
export function saveRecent(state: object): { json: string; droppedKeys: string[] } {
  const droppedKeys: string[] = [];
  // A replacer would be called for every id, which is several times slower.
  const plain = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(plain);
    const isMap = value instanceof Map;
    if (!isMap && !(value instanceof Set))
      return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plain(member)]));
    const entries: [string, unknown][] = [...(isMap ? Map : Set).prototype.entries.call(value)];
    const dropped = entries.splice(0, Math.max(0, entries.length - RECENT_ENTRIES));
    for (const [key] of dropped) droppedKeys.push(key);
    const $isCut = dropped.length > 0 || value instanceof RecentMap || value instanceof RecentSet;
    if (!isMap) return { $set: entries.map(([key]) => key), $isCut };
    for (const entry of entries) entry[1] = plain(entry[1]);
    return { $map: entries, $isCut };
  };
  return { json: JSON.stringify(plain(state)), droppedKeys };
}

export function restoreRecent<State>(json: string, misses: Misses): State {
  return JSON.parse(json, (_key, value) => {
    if (!value?.$map && !value?.$set) return value;
    if (!value.$isCut) return value.$map ? new Map(value.$map) : new Set(value.$set);
    return watchWholeViews(value.$map ? new RecentMap(value.$map, misses) : new RecentSet(value.$set, misses), misses);
  });
}
