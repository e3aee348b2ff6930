import { UsageError } from '../command.ts';

/** What `--limit` was given. */
export function limitOf(text: string): number {
  if (text.toLowerCase() === 'all') return Number.POSITIVE_INFINITY;
  if (!/^[1-9]\d*$/.test(text)) throw new UsageError('--limit takes a number from 1 on, or "all"');
  return Number(text);
}
