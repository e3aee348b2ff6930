import { promises as fs } from 'node:fs';
import { availableParallelism } from 'node:os';
import { UsageError } from '../command.ts';

/** A thread compiles all the code again, which pays only with this much to read. */
const BYTES_PER_THREAD = 64 * 1024 * 1024;
/** Each takes its own memory, and beyond this the one output is the limit. */
const MOST_THREADS = 4;

export function threadOption(option: string | undefined): number | undefined {
  if (option !== undefined && !/^[1-9]\d?$/.test(option)) throw new UsageError('--threads takes a number from 1 to 99');
  return option === undefined ? undefined : Number(option);
}

/** How many threads should parse `files`. `option` is the text of `--threads`. */
export async function threadCount(files: readonly string[], option: string | undefined): Promise<number> {
  const asked = threadOption(option);
  if (files.length === 1 || files.includes('-')) return 1;
  if (asked !== undefined) return Math.min(asked, files.length);
  // A file that cannot be read is reported in its turn.
  const sizes = await Promise.all(files.map(async (file) => (await fs.stat(file).catch(() => null))?.size ?? 0));
  const worthwhile = Math.floor(sizes.reduce((sum, size) => sum + size) / BYTES_PER_THREAD);
  return Math.max(1, Math.min(worthwhile, files.length, availableParallelism(), MOST_THREADS));
}
