import type { Cost } from './measure.ts';

/** Starts a Markdown table. Its rows are printed as they are measured. */
export function printHeader(title: string, columns: readonly string[]): void {
  console.log(`\n${title}\n`);
  printRow(columns);
  console.log(`${'|---'.repeat(columns.length)}|`);
}

export function printRow(cells: readonly string[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

export const count = (value: number): string => Math.round(value).toLocaleString('en-US');
export const time = (cost: Cost): string => `${cost.seconds.toFixed(2)} s`;
export const peak = (cost: Cost): string => (cost.megabytes === null ? '' : `${count(cost.megabytes)} MB`);
export const ratio = (cost: Cost, base: Cost): string => (cost.seconds / base.seconds).toFixed(2);
