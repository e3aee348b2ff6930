// Text as it is compared: what a formatter may change is taken out.

const FORMATTING = /[\s,;]+/g;
const QUOTES = /['`]/g;
const NO_WORD = /[^\w\u00C0-\uFFFF]+/g;

export const keyOf = (line: string): string => line.replace(FORMATTING, '').replace(QUOTES, '"');

/** How much a text says: its letters and digits. A bare `}` says nothing. */
export const weightOf = (text: string): number => text.replace(NO_WORD, '').length;

export const wordsOf = (text: string): string[] => text.split(NO_WORD).filter(Boolean);

/** The lines that are not blank, and their keys end to end. */
export class Passage<Line extends { key: string }> {
  readonly lines: readonly Line[];
  readonly stream: string;
  /** Where each line begins in `stream`, and where the last one ends. */
  readonly starts: number[] = [0];

  constructor(lines: readonly Line[]) {
    this.lines = lines;
    this.stream = lines.map(({ key }) => key).join('');
    for (const { key } of lines) this.starts.push((this.starts.at(-1) as number) + key.length);
  }

  /** The index of the line that holds this place of `stream`. */
  lineAt(offset: number): number {
    let [low, high] = [0, this.lines.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.starts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}
