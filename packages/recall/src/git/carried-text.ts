// Whether a change only carried a line's text along: it took the same tokens out, in that place or in another.
import type { Hunk } from './patches.ts';

/** The tokens of a line and of the lines around it, each token followed by a space. */
export interface Wording {
  own: string;
  above: string;
  below: string;
}

interface Removed {
  /** A space, and the tokens of all lines. */
  tokens: string;
  /** The index of the line that begins at an offset, and the count of lines at the last offset. */
  starts: Map<number, number>;
}

/** White space, quotes, commas and semicolons are a formatter's to choose. */
const TOKEN = /[\w\u00c0-\u1fff\u3001-\ufefe]+|[^\s'"`,;]/g;
/** With fewer letters and digits, a text that was taken out elsewhere may be the same by chance. */
const TELLING = 24;
const MOST_STEPS = 1e9;
const STEPS_A_TRY = 200;

const tokensOf = (line = ''): string => line.match(TOKEN)?.join(' ').concat(' ') ?? '';
const isTelling = (tokens: string): boolean => tokens.replace(/[ -/:-@[-`{-~]/g, '').length >= TELLING;

export function wordingAt(lines: readonly string[], index: number): Wording {
  const near = (step: number): string => tokensOf(lines[index + step]) || tokensOf(lines[index + 2 * step]);
  return { own: tokensOf(lines[index]), above: near(-1), below: near(1) };
}

/** Its work is bounded: past that, it finds nothing. */
export class CarriedText {
  readonly #removed = new Map<Hunk, Removed>();
  #steps = 0;

  /** Where the text was before the change. `inPlace` is the hunk that holds it now. */
  sourceOf(wording: Wording, inPlace: Hunk | undefined, hunks: readonly Hunk[]): { path: string; line: number } | null {
    const { own, above, below } = wording;
    if (own === '') return null;
    const longest = own.split(' ').reduce((best, token) => (token.length > best.length ? token : best));
    const among = (candidates: readonly Hunk[], lead = '', tail = ''): { path: string; line: number } | null => {
      for (const hunk of candidates) {
        if (!this.#spend(hunk.removed.length * 20)) return null;
        if (!this.#removed.has(hunk) && !hunk.removed.some((line) => line.includes(longest))) continue;
        const index = this.#lineIn(this.#removedBy(hunk), wording, lead, tail);
        if (index !== null) return { path: hunk.oldPath, line: hunk.oldStart + index };
      }
      return null;
    };
    const reformatted = among(inPlace ? [inPlace] : []);
    if (reformatted || isTelling(own)) return reformatted ?? among(hunks);
    return (
      (isTelling(above + own) ? among(hunks, above) : null) ?? (isTelling(own + below) ? among(hunks, '', below) : null)
    );
  }

  #spend(steps: number): boolean {
    this.#steps += STEPS_A_TRY + steps;
    return this.#steps < MOST_STEPS;
  }

  /** `return x` is in `return x + 1` too. So at each end the old line ends as well, or goes on as the new text does. */
  #lineIn({ tokens, starts }: Removed, { own, above, below }: Wording, lead: string, tail: string): number | null {
    const sought = ` ${lead}${own}${tail}`;
    const previous = above.slice(above.lastIndexOf(' ', above.length - 2) + 1);
    const next = below.slice(0, below.indexOf(' ') + 1);
    if (!this.#spend(tokens.length)) return null;
    for (let at = tokens.indexOf(sought); at >= 0 && this.#spend(sought.length); at = tokens.indexOf(sought, at + 1)) {
      let start = at + 1 + lead.length;
      const end = start + own.length;
      if (!starts.has(start) && !(previous && tokens.endsWith(` ${previous}`, start))) continue;
      if (!starts.has(end) && !(next && tokens.startsWith(next, end))) continue;
      while (!starts.has(start) && this.#spend(0)) start--;
      return starts.get(start) ?? null;
    }
    return null;
  }

  #removedBy(hunk: Hunk): Removed {
    const known = this.#removed.get(hunk);
    if (known) return known;
    const removed: Removed = { tokens: ' ', starts: new Map() };
    for (const [index, line] of [...hunk.removed, ''].entries()) {
      removed.starts.set(removed.tokens.length, index);
      removed.tokens += tokensOf(line);
    }
    this.#removed.set(hunk, removed);
    return removed;
  }
}
