// The stretches of text that a file and an edit have in common.
import { keyOf, Passage, weightOf } from './text.ts';
import type { WrittenLine } from './written.ts';

export interface FileLine {
  line: number;
  text: string;
  key: string;
  weight: number;
}

export interface Run {
  /** The letters and digits of all its lines, those that the edit only shows too. */
  weight: number;
  /** Of those that it only shows. */
  context: number;
  size: number;
  /** The lines of the file that the edit wrote. */
  written: { line: FileLine; isExact: boolean }[];
}

/** A line with less starts no run, though it may be part of one. */
const LEAST_SEED = 3;
/** Where lines were wrapped anew, this much of a line's start is looked for. */
const PROBE = 8;
/** A line that a file has more often, as data files do, starts no run. */
const MOST_PLACES = 200;
/** How far the text must go on alike where a line ends in the middle of the edit's. Else it was cut short. */
const LEAST_OVERLAP = 3;

/** Ends are exclusive places in the streams. `shift` leads from the file's to the edit's. */
type Span = { start: number; end: number; shift: number };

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

  /** A line of the edit accounts for one place in the file: the one where most around it is alike. */
  runsWith(edit: Passage<WrittenLine>): Run[] {
    const taken = new Uint8Array(edit.stream.length);
    const runs: Run[] = [];
    for (const span of this.#spansWith(edit).sort((a, b) => b.end - b.start - (a.end - a.start))) {
      const run: Run = { weight: 0, context: 0, size: 0, written: [] };
      for (let at = this.lineAt(span.start); (this.starts[at + 1] ?? Number.NaN) <= span.end; at++) {
        const [line, start, end] = [
          this.lines[at] as FileLine,
          this.starts[at] as number,
          this.starts[at + 1] as number,
        ];
        if (start < span.start || taken[start + span.shift]) continue;
        const [first, last] = [edit.lineAt(start + span.shift), edit.lineAt(end - 1 + span.shift)];
        const [from, to] = [
          (edit.starts[first] as number) - span.shift,
          (edit.starts[last + 1] as number) - span.shift,
        ];
        if (span.start > Math.max(from, start - LEAST_OVERLAP) || span.end < Math.min(to, end + LEAST_OVERLAP))
          continue;
        taken.fill(1, start + span.shift, end + span.shift);
        const sources = edit.lines.slice(first, last + 1);
        run.weight += line.weight;
        run.size++;
        if (sources.some(({ isOwn }) => isOwn)) run.written.push({ line, isExact: sources[0]?.text === line.text });
        else run.context += line.weight;
      }
      if (run.written.length > 0) runs.push(run);
    }
    return runs;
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
