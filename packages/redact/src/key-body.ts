// The lines of a private key, whatever stands between them: line numbers, diff signs, quotes, commas, escapes.
import type { Candidate, Range } from './rule.ts';
import { isWordy } from './words.ts';

/** An escaped line end, which is skipped; or a run of base64, whose slashes may be escaped. */
const RUN = /\\{1,8}[nrt]|(?:[A-Za-z\d+/=]|\\\/){4,4096}/g;
/** Room for the headers of an encrypted key, and for a file's path before each line. */
const LONGEST_GAP = 200;
const LONGEST_KEY = 16_384;

/** The body after a BEGIN line. It may be cut off anywhere. */
export function bodyAfter({ text, end }: Candidate): Range[] {
  const stop = text.indexOf('-----', end);
  const [body = []] = bodiesIn(text, end, stop < 0 ? text.length : stop);
  return body[0] && body[0][0] - end <= LONGEST_GAP ? body : [];
}

/** The body before an END line, for a key whose start is cut off. */
export function bodyBefore({ text, start }: Candidate): Range[] {
  const fence = text.lastIndexOf('-----', start - 1);
  const body = bodiesIn(text, Math.max(fence, start - LONGEST_KEY, 0), start).at(-1) ?? [];
  return start - (body.at(-1)?.[1] ?? 0) <= LONGEST_GAP ? body : [];
}

/** Runs of base64 that lie close together. Each group starts with a long one. */
function bodiesIn(text: string, from: number, to: number): Range[][] {
  const bodies: Range[][] = [];
  let lastEnd = Number.NEGATIVE_INFINITY;
  for (const { 0: run, index } of text.slice(from, Math.min(to, from + LONGEST_KEY)).matchAll(RUN)) {
    const start = from + index;
    const end = from + index + run.length;
    const continues = start - lastEnd <= LONGEST_GAP;
    if (!(continues ? isKeyLine(run) : run.length >= 16 && isKeyLine(run))) continue;
    if (!continues) bodies.push([]);
    // A leading plus may be the sign of a diff's line.
    bodies.at(-1)?.push([run[0] === '+' ? start + 1 : start, end]);
    lastEnd = end;
  }
  return bodies;
}

function isKeyLine(run: string): boolean {
  if (run.length >= 60) return !/^[\da-f]+$/.test(run);
  return /[a-z]/.test(run) && /[A-Z]/.test(run.slice(1))
    ? !isWordy(run) || run.endsWith('=')
    : /^[^=]+={1,2}$/.test(run) && run.length % 4 === 0;
}
