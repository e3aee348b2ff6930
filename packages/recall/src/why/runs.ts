// The stretches of text that a file and an edit have in common.
import { Alignment, type FileLine, type Run, type Span } from './alignment.ts';
import { keyOf, Passage, weightOf } from './text.ts';
import type { WrittenLine } from './written.ts';

export type { FileLine, Run };

/** A line with less starts no run, though it may be part of one. */
const LEAST_SEED = 3;
/** Where lines were wrapped anew, this much of a line's start is looked for. */
const PROBE = 8;
/** A line that a file has more often, as data files do, starts no run. */
const MOST_PLACES = 200;

export class FileText extends Passage<FileLine> {
  /** The indexes of lines by their key, and by its start. */
  readonly #byKey: Map<string, number[]> = new Map();
  readonly #byProbe: Map<string, number[]> = new Map();

  constructor(texts: readonly string[], firstLine = 1) {
    const lines = texts.map((text, at) => ({ line: firstLine + at, text, key: keyOf(text), weight: weightOf(text) }));
    super(lines.filter(({ key }) => key !== ''));
    const add = (index: Map<string, number[]>, key: string, at: number): unknown =>
      index.get(key)?.push(at) ?? index.set(key, [at]);
    for (const [at, { key, weight }] of this.lines.entries()) {
      if (weight >= LEAST_SEED) add(this.#byKey, key, at);
      if (key.length >= PROBE) add(this.#byProbe, key.slice(0, PROBE), at);
    }
  }

  countOf(key: string): number {
    return this.#byKey.get(key)?.length ?? 0;
  }

  runsWith(edit: Passage<WrittenLine>): Run[] {
    return new Alignment(this, edit).runsOf(this.#spansWith(edit));
  }

  #spansWith(edit: Passage<WrittenLine>): Span[] {
    const spans: Span[] = [];
    /** By shift, how far in the edit the last span went. */
    const reached = new Map<number, number>();
    const grow = (places: readonly number[] | undefined, offset: number): boolean => {
      let isFound = false;
      for (const at of places && places.length <= MOST_PLACES ? places : []) {
        let [start, end] = [this.starts[at] as number, this.starts[at] as number];
        const shift = offset - start;
        if ((reached.get(shift) ?? 0) > offset) {
          isFound = true;
          continue;
        }
        while (this.stream.charCodeAt(end) === edit.stream.charCodeAt(end + shift)) end++;
        if (end < (this.starts[at + 1] as number)) continue;
        while (this.stream.charCodeAt(start - 1) === edit.stream.charCodeAt(start - 1 + shift)) start--;
        reached.set(shift, end + shift);
        spans.push({ start, end, shift });
        isFound = true;
      }
      return isFound;
    };
    for (const [at, { key, isOwn }] of edit.lines.entries()) {
      const offset = edit.starts[at] as number;
      if (grow(this.#byKey.get(key), offset) || !isOwn) continue;
      for (let step = 0; step < key.length; step++)
        grow(this.#byProbe.get(edit.stream.slice(offset + step, offset + step + PROBE)), offset + step);
    }
    return spans;
  }
}
