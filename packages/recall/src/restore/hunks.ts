// A stored diff, read for the text as it was before.

type Line = { text: string; isChanged: boolean };

export interface Hunk {
  /** How many lines stood above it before and after the edit, where the log tells. */
  above: { before: number; after: number } | null;
  /** Each with its line end. */
  before: Line[];
  after: Line[];
}

const HEADER = /^@@ -(\d{1,9})(,0)?(?:,\d{1,9})? \+(\d{1,9})(,0)?/;

export function hunksOf(unified: string): Hunk[] {
  const hunks: Hunk[] = [];
  let last: Line | undefined;
  for (const row of unified.split('\n')) {
    const [sign, hunk] = [row[0], hunks.at(-1)];
    if (sign === '@') hunks.push({ above: aboveIn(row), before: [], after: [] });
    // "\ No newline at end of file"
    else if (sign === '\\' && last) last.text = last.text.slice(0, -1);
    else if (sign !== undefined) {
      last = { text: `${row.slice(1)}\n`, isChanged: sign !== ' ' };
      if (sign !== '+') hunk?.before.push(last);
      if (sign !== '-') hunk?.after.push(last);
    }
  }
  return hunks;
}

/** An empty range is numbered by the line above it, any other by its first line. */
function aboveIn(header: string): Hunk['above'] {
  const [, before, wasEmpty, after, isEmpty] = HEADER.exec(header) ?? [];
  const above = (start: string, empty: string | undefined): number => Math.max(0, Number(start) - (empty ? 0 : 1));
  return before && after ? { before: above(before, wasEmpty), after: above(after, isEmpty) } : null;
}

const textOf = (lines: readonly Line[]): string => lines.map(({ text }) => text).join('');

/**
 * From the first line that a hunk removed to the last. A minimal diff keeps every blank line and bracket that the new
 * text happens to share, so those in between are part of it.
 */
export function removedBy({ above, before }: Hunk): { text: string; line: number | null } {
  const [first, last] = [before.findIndex((line) => line.isChanged), before.findLastIndex((line) => line.isChanged)];
  return { text: textOf(before.slice(first, last + 1)), line: above && above.before + first + 1 };
}

/** The file before the hunks, from the file after them. `null` where they do not fit it. */
export function undo(hunks: readonly Hunk[], file: string): string | null {
  const lines = file.split(/(?<=\n)/);
  let [text, done] = ['', 0];
  for (const { above, before, after } of hunks) {
    if (above === null || above.after < done) return null;
    const end = above.after + after.length;
    if (end > lines.length || lines.slice(above.after, end).join('') !== textOf(after)) return null;
    text += lines.slice(done, above.after).join('') + textOf(before);
    done = end;
  }
  return text + lines.slice(done).join('');
}
