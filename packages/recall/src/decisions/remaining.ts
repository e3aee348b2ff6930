// How many of the lines that some edits wrote into one file are in a text, as `why` compares them.
import type { BareEdit } from '@memscribe/store/query/edits';
import type { FileText } from '../why/runs.ts';
import { keyOf, weightOf } from '../why/text.ts';
import { writtenBy } from '../why/written.ts';
import type { Checkout } from './checkout.ts';

export interface FileLines {
  path: string;
  /** Where the file is gone, the one that has most of its lines now. */
  moved_to: string | null;
  written: number;
  remaining: number;
}

/** The letters and digits that a stretch needs to be more than a coincidence: in the same file, and in another. */
const LEAST_WEIGHT = 24;
const LEAST_MOVED_WEIGHT = 50;
const PROBES = 5;

/** `edits` are oldest first. `null` where they left no line, or the file cannot be read. */
export async function linesIn(checkout: Checkout, path: string, edits: readonly BareEdit[]): Promise<FileLines | null> {
  const diffs = edits.map(({ diff }) => diff.unified ?? '');
  const written = netLines(diffs);
  const text = written.length > 0 ? checkout.read(path) : undefined;
  if (text === undefined) return null;
  const leastMoved = Math.min(LEAST_MOVED_WEIGHT, Math.max(LEAST_WEIGHT, weightOf(written.join(''))));
  const found = (moved_to: string | null, file: FileText | null | undefined): FileLines => {
    // A formatter may have made several lines of one.
    const remaining = file ? Math.min(written.length, countIn(file, diffs, moved_to === null ? null : leastMoved)) : 0;
    return { path, moved_to, written: written.length, remaining };
  };
  let best = found(null, text);
  const probes = text ? [] : written.filter((line) => weightOf(line) >= LEAST_WEIGHT / 2);
  probes.sort((a, b) => b.length - a.length);
  for (const holder of await checkout.holdersOf(probes.slice(0, PROBES))) {
    const other = found(holder, checkout.read(holder));
    if (other.remaining > best.remaining) best = other;
  }
  return best;
}

/** Without blank lines, and without those that a later one of these edits took out again. */
function netLines(diffs: readonly string[]): string[] {
  const byKey = new Map<string, string[]>();
  for (const diff of diffs) {
    const changes = new Map<string, { text: string; count: number }>();
    for (const row of diff.split('\n')) {
      const key = row[0] === '+' || row[0] === '-' ? keyOf(row.slice(1)) : '';
      const count = (changes.get(key)?.count ?? 0) + (row[0] === '+' ? 1 : -1);
      if (key !== '') changes.set(key, { text: row.slice(1).trim(), count });
    }
    for (const [key, { text, count }] of changes)
      byKey.set(key, Array(Math.max(0, (byKey.get(key)?.length ?? 0) + count)).fill(text));
  }
  return [...byKey.values()].flat();
}

/** `leastMoved` is `null` in the file that was edited. */
function countIn(text: FileText, diffs: readonly string[], leastMoved: number | null): number {
  const runs = diffs.flatMap((diff) => text.runsWith(writtenBy(diff)));
  const sure = runs.filter(({ weight, written }) =>
    leastMoved !== null
      ? weight >= leastMoved
      : weight >= LEAST_WEIGHT || written.some(({ line }) => text.countOf(line.key) === 1),
  );
  return new Set(sure.flatMap(({ written }) => written.map(({ line }) => line.line))).size;
}
