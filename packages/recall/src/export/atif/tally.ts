import type { CaptureEvent } from '@memscribe/core';

/** As ATIF counts them: the input includes what was read from the cache and written to it. */
interface Tokens {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

/** What steps add up to. A member is missing where the log does not say. */
export interface Tally {
  start?: number | undefined;
  end?: number | undefined;
  tokens?: Tokens | undefined;
}

export function tallyOf(event: CaptureEvent): Tally {
  const parsed = Date.parse(event.timestamp ?? '');
  const time = Number.isNaN(parsed) ? undefined : parsed;
  if (event.kind !== 'usage') return { start: time, end: time };
  const { input_tokens, cache_read_tokens: cacheRead, cache_write_tokens: cacheWrite, output_tokens: output } = event;
  const tokens = { input: input_tokens + cacheRead + cacheWrite, cacheRead, cacheWrite, output };
  return { start: time, end: time, tokens };
}

export function sumOf(tallies: readonly Tally[]): Tally {
  return tallies.reduce(
    (sum, next) => ({
      start: joined(sum.start, next.start, Math.min),
      end: joined(sum.end, next.end, Math.max),
      tokens: joined(sum.tokens, next.tokens, (a, b) => ({
        input: a.input + b.input,
        cacheRead: a.cacheRead + b.cacheRead,
        cacheWrite: a.cacheWrite + b.cacheWrite,
        output: a.output + b.output,
      })),
    }),
    {},
  );
}

function joined<Value>(
  a: Value | undefined,
  b: Value | undefined,
  join: (a: Value, b: Value) => Value,
): Value | undefined {
  return a === undefined || b === undefined ? (a ?? b) : join(a, b);
}

export const utc = (time: number | undefined): string | undefined =>
  time === undefined ? undefined : new Date(time).toISOString();
