import type { Piece } from '@memscribe/recall/restore';
import type { Screen } from './screen.ts';
import { type Column, renderTable } from './table.ts';
import { localTime } from './values.ts';

/** A line of a bundle can be the whole file. */
const LONGEST_START = 120;

/** `sessions` has the short form of each session's id. */
export function renderPieces(pieces: readonly Piece[], sessions: ReadonlyMap<string, string>, screen: Screen): string {
  const hasOtherNames = new Set(pieces.map(({ path }) => path)).size > 1;
  const columns: Column<Piece>[] = [
    { heading: 'ID', cell: ({ id }) => id },
    { heading: 'WHEN', cell: ({ timestamp }) => localTime(timestamp) },
    { heading: 'TOOL', cell: ({ source }) => source, spare: 3 },
    { heading: 'SESSION', cell: ({ session_id }) => sessions.get(session_id) ?? session_id, spare: 1 },
    ...(hasOtherNames ? [{ heading: 'IN', cell: ({ path }: Piece) => path, least: 12, spare: 4 }] : []),
    { heading: 'WHAT', cell: whatOf, spare: 2 },
    { heading: 'LINES', cell: ({ lines }) => lines, isNumeric: true },
    { heading: 'BEGINS', cell: ({ text }) => /\S.*/.exec(text)?.[0].slice(0, LONGEST_START) ?? '(blank)', least: 16 },
  ];
  return renderTable(pieces, columns, screen);
}

function whatOf({ kind, line, status }: Piece): string {
  const what = kind === 'removed' ? `removed${line === null ? '' : ` at ${line}`}` : `file ${kind}`;
  return status === 'unconfirmed' ? `${what}, unconfirmed` : what;
}
