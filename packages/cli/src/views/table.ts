import { clip, printable, widthOf } from '../terminal.ts';
import type { Screen } from './screen.ts';

export interface Column<Row> {
  heading: string;
  /** Untrusted text. A number gets its thousands marked. */
  cell(row: Row): string | number;
  isNumeric?: boolean;
  /** Its text may be cut down to this width. */
  least?: number;
  /** It may be left out where cutting is not enough, the highest number first. */
  spare?: number;
}

const GAP = '  ';

/** A line for the headings and one for each row, no wider than the screen as far as the columns allow. */
export function renderTable<Row>(rows: readonly Row[], columns: readonly Column<Row>[], screen: Screen): string {
  const laid = columns.map((column) => {
    const cells = [column.heading, ...rows.map((row) => textOf(column.cell(row)))];
    return { ...column, cells, width: cells.reduce((widest, cell) => Math.max(widest, widthOf(cell)), 0) };
  });
  const shown = fitted(laid, screen.columns);
  const lineAt = (index: number): string =>
    shown
      .map(({ cells, width, isNumeric }) => {
        const cell = cells[index] ?? '';
        const text = widthOf(cell) > width ? clip(cell, width) : cell;
        const padding = ' '.repeat(width - widthOf(text));
        return isNumeric ? padding + text : text + padding;
      })
      .join(GAP)
      .trimEnd();
  return `${screen.paint('dim', lineAt(0))}\n${rows.map((_, index) => `${lineAt(index + 1)}\n`).join('')}`;
}

const textOf = (cell: string | number): string =>
  typeof cell === 'number' ? cell.toLocaleString('en-US') : printable(cell);

type Sized = { width: number; least?: number; spare?: number };

function fitted<Laid extends Sized>(columns: readonly Laid[], room: number): Laid[] {
  const leastOf = ({ width, least = width }: Sized): number => Math.min(width, least);
  let shown = [...columns];
  const excess = (size: (column: Sized) => number): number =>
    shown.reduce((sum, column) => sum + size(column) + GAP.length, -GAP.length) - room;
  for (const spare of columns.filter((column) => column.spare).sort((a, b) => (b.spare ?? 0) - (a.spare ?? 0)))
    if (excess(leastOf) > 0) shown = shown.filter((column) => column !== spare);

  // The one that is furthest above its least width gives way first.
  const slackOf = (column: Sized): number => column.width / leastOf(column);
  for (let over = excess(({ width }) => width); over > 0; over--) {
    const loosest = shown.reduce((a, b) => (slackOf(b) > slackOf(a) ? b : a));
    if (loosest.width === leastOf(loosest)) break;
    loosest.width--;
  }
  return shown;
}
