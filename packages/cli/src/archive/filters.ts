import { findAdapter } from '@memscribe/capture';
import type { SessionFilter } from '@memscribe/store';
import { UsageError } from '../command.ts';

export const FILTER_OPTIONS = {
  tool: { type: 'string' },
  project: { type: 'string' },
  since: { type: 'string' },
  until: { type: 'string' },
  by: { type: 'string' },
} as const;

export const FILTER_HELP = `  --tool TOOL    Only this tool's sessions
  --project P    Only this project's: a folder in it, such as ".", or its name
  --since WHEN   From a day or time on (2026-03-01), or for the last while (12h, 30d, 4w)
  --until WHEN   Up to and including that day, or up to that time
  --by NAME      Only those that this person captured`;

type FilterArguments = Partial<Record<keyof typeof FILTER_OPTIONS, string | undefined>>;

export function filterOf(
  { tool, project, since, until, by }: FilterArguments,
  sessions: readonly string[] = [],
): SessionFilter {
  return {
    source: tool === undefined ? undefined : findAdapter(tool).source,
    project,
    since: since === undefined ? undefined : timeOf('--since', since),
    until: until === undefined ? undefined : timeOf('--until', until, 'end'),
    capturedBy: by,
    sessions,
  };
}

const HOURS: Record<string, number> = { h: 1, d: 24, w: 7 * 24, y: 365 * 24 };

/** Milliseconds since 1970. A day, or a time without a zone, is local. */
export function timeOf(option: string, text: string, edgeOfDay: 'start' | 'end' = 'start'): number {
  const [, count, unit = ''] = /^(\d{1,6})([hdwy])$/.exec(text.toLowerCase()) ?? [];
  if (count !== undefined) return Date.now() - Number(count) * (HOURS[unit] ?? 0) * 3_600_000;
  const [, day = '', clock] = /^(\d{4}-\d\d-\d\d)(?:[T ](.+))?$/.exec(text.toUpperCase()) ?? [];
  const time = Date.parse(`${day}T${clock ?? (edgeOfDay === 'end' ? '24:00' : '00:00')}`);
  // `Date` takes the 31st of any month.
  if (Number.isNaN(time) || new Date(day).toISOString().slice(0, 10) !== day)
    throw new UsageError(`${option} takes a date (2026-03-01), a time (2026-03-01T09:30) or an age (12h, 30d, 4w, 1y)`);
  return time;
}
