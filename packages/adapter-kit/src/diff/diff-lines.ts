import { diffArrays } from 'diff';

/** The search for a minimal diff is quadratic in the lines that moved, so it ends after this many. */
const MOST_MOVED_LINES = 2000;

/** Every line of both sides, in order, behind its sign: ` `, `-` or `+`. As few as possible are changed. */
export function diffLines(before: readonly string[], after: readonly string[]): string[] {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  const common = [
    ...before.slice(0, head),
    ...commonLines(before.slice(head, before.length - tail), after.slice(head, after.length - tail)),
  ];

  const signed: string[] = [];
  let old = 0;
  let fresh = 0;
  for (const line of common) {
    while (before[old] !== line) signed.push(`-${before[old++]}`);
    while (after[fresh] !== line) signed.push(`+${after[fresh++]}`);
    signed.push(` ${line}`);
    old++;
    fresh++;
  }
  while (old < before.length - tail) signed.push(`-${before[old++]}`);
  while (fresh < after.length - tail) signed.push(`+${after[fresh++]}`);
  while (old < before.length) signed.push(` ${before[old++]}`);
  return signed;
}

/** A longest common subsequence. Lines that only one side has are left out first, which makes a rewrite cheap. */
function commonLines(before: readonly string[], after: readonly string[]): string[] {
  if (before.length === 0 || after.length === 0) return [];
  const left = sharedWith(after, before);
  const right = sharedWith(left, after);
  if (left.length === right.length && left.every((line, index) => line === right[index])) return left;
  const changes = diffArrays(left, right, { maxEditLength: MOST_MOVED_LINES });
  return (changes ?? []).flatMap((change) => (change.added || change.removed ? [] : change.value));
}

function sharedWith(others: readonly string[], lines: readonly string[]): string[] {
  const known = new Set(others);
  return lines.filter((line) => known.has(line));
}
