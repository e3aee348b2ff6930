// What an edit left in its file, and which of that it wrote itself.
import { keyOf, Passage } from './text.ts';

export interface WrittenLine {
  text: string;
  key: string;
  /** False for a line of context, and for one that the edit took out and put in again. */
  isOwn: boolean;
}

/** Stands between two hunks, and matches nothing. */
const GAP: WrittenLine = { text: '', key: '\n', isOwn: false };

export function writtenBy(unified: string): Passage<WrittenLine> {
  const rows = unified.split(/\r?\n/);
  const lines: WrittenLine[] = [];
  let removed = new Map<string, number>();
  let hunk: WrittenLine[] = [];
  const endHunk = (): void => {
    for (const line of hunk) {
      const count = line.isOwn ? (removed.get(line.key) ?? 0) : 0;
      if (count > 0) removed.set(line.key, count - 1);
      lines.push(count > 0 ? { ...line, isOwn: false } : line);
    }
    lines.push(GAP);
    [hunk, removed] = [[], new Map()];
  };
  for (const row of rows) {
    const text = row.slice(1).replace(/^\uFEFF/, '');
    const key = keyOf(text);
    if (row[0] === '@') endHunk();
    else if (key === '' || row[0] === '\\') continue;
    else if (row[0] === '-') removed.set(key, (removed.get(key) ?? 0) + 1);
    else hunk.push({ text, key, isOwn: row[0] === '+' });
  }
  endHunk();
  return new Passage(lines);
}
