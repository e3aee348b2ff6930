// Text that an edit wrote into another file.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { FileLine, FileText, Run } from './runs.ts';
import { keyOf, wordsOf } from './text.ts';

const MOST_SEARCHES = 150;
/** How many lines on each side one search stands for. */
const REACH = 2;
const LEAST_SEARCHED_WEIGHT = 16;
const MOST_SOURCE_BYTES = 8 << 20;

/** The lines to search the edits for, each given only once `isOpen` still says that one near it has no edit. */
export function* probesOf(text: FileText, isOpen: (line: number) => boolean): Generator<string> {
  const isTelling = ({ text, weight }: FileLine): boolean =>
    weight >= LEAST_SEARCHED_WEIGHT && wordsOf(text).length > 1;
  const open = text.lines.filter(({ line }) => isOpen(line)).length;
  const stride = Math.max(REACH + 1, Math.ceil(open / MOST_SEARCHES));
  const given = new Set<string>();
  for (let at = 0; at < text.lines.length; at++) {
    const own = text.lines[at] as FileLine;
    if (!isOpen(own.line)) continue;
    const near = isTelling(own) ? [own] : text.lines.slice(Math.max(0, at - REACH), at + REACH + 1).filter(isTelling);
    // A brace may close what is above it, or open what is below.
    for (const probe of new Set([near[0], near.at(-1)])) {
      if (!probe || given.has(probe.key) || !isOpen(own.line)) continue;
      given.add(probe.key);
      yield probe.text;
    }
    if (near.length > 0 && isOpen(own.line)) at += stride - 1;
  }
}

/** Text that is still where the edit put it has not moved: someone wrote or pasted it a second time. */
export class Sources {
  readonly #top: string;
  readonly #streams: Map<string, string> = new Map();

  readonly #redact: (text: string) => string;

  constructor(top: string, redact: (text: string) => string) {
    this.#top = top;
    this.#redact = redact;
  }

  stillHolds(path: string, { written }: Run): boolean {
    if (!this.#streams.has(path)) this.#streams.set(path, keyOf(this.#redact(this.#read(path))));
    const stream = this.#streams.get(path) as string;
    const kept = written.reduce((sum, { line }) => sum + (stream.includes(line.key) ? line.weight : 0), 0);
    return kept >= 0.9 * written.reduce((sum, { line }) => sum + line.weight, 0);
  }

  #read(path: string): string {
    const file = join(this.#top, path);
    try {
      const stats = statSync(file);
      // The path comes from a transcript.
      return stats.isFile() && stats.size <= MOST_SOURCE_BYTES && !path.split('/').includes('..')
        ? readFileSync(file, 'utf8')
        : '';
    } catch {
      return '';
    }
  }
}
