// Sums for each quarter of an hour, from which the days of any time zone can be made.
import type { CaptureEvent } from '@memscribe/core';
import { keyOf } from '../records/digests.ts';
import { type Entry, timeOf } from '../records/entries.ts';

export const QUARTER_MS: number = 15 * 60_000;
/** The quarter of what has no time. */
export const UNDATED = -1;

export const COUNTS = [
  ...['prompts', 'edits', 'added_lines', 'removed_lines'],
  ...['input_tokens', 'cache_read_tokens', 'cache_write_tokens', 'output_tokens'],
] as const;

export type Counts = Record<(typeof COUNTS)[number], number>;
/** `model` is empty for all but tokens. */
export type TallyRow = { session_id: string; quarter: number; model: string } & Counts;

export const noCounts = (): Counts => Object.fromEntries(COUNTS.map((name) => [name, 0])) as Counts;

/** So that no sum of what a log claims can overflow a column. */
const MOST_TOKENS = 2 ** 36;

export class Tallies {
  readonly rows: Map<string, TallyRow> = new Map();

  add({ session, events }: Entry): void {
    for (const event of events) {
      if (event.kind === 'usage') {
        const row = this.#rowOf(session, event, keyOf(event.model ?? ''));
        row.input_tokens += Math.min(event.input_tokens, MOST_TOKENS);
        row.cache_read_tokens += Math.min(event.cache_read_tokens, MOST_TOKENS);
        row.cache_write_tokens += Math.min(event.cache_write_tokens, MOST_TOKENS);
        row.output_tokens += Math.min(event.output_tokens, MOST_TOKENS);
      } else if (event.kind === 'file_edit' && event.status === 'applied') {
        const row = this.#rowOf(session, event, '');
        row.edits++;
        row.added_lines += event.diff.added_lines ?? 0;
        row.removed_lines += event.diff.removed_lines ?? 0;
      } else if (event.kind === 'user_turn' && event.origin === 'human') {
        this.#rowOf(session, event, '').prompts++;
      }
    }
  }

  #rowOf(session_id: string, event: CaptureEvent, model: string): TallyRow {
    const time = timeOf(event);
    const quarter = time === null ? UNDATED : Math.floor(time / QUARTER_MS);
    const key = `${quarter} ${model} ${session_id}`;
    const row = this.rows.get(key) ?? { session_id, quarter, model, ...noCounts() };
    this.rows.set(key, row);
    return row;
  }
}
