import { isTerminal } from '../stdout.ts';
import { type Paint, painterFor } from '../terminal.ts';

export interface Screen {
  /** Infinite for a pipe, where nothing needs cutting. */
  columns: number;
  paint: Paint;
}

export function currentScreen(): Screen {
  return isTerminal()
    ? { columns: process.stdout.columns || 100, paint: painterFor(process.env) }
    : { columns: Number.POSITIVE_INFINITY, paint: (_style, text) => text };
}
