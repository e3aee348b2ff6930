import { resolve } from 'node:path';
import type { LogHandle } from '@memscribe/capture';
import { toolOf } from '@memscribe/capture/staged';
import { isShared, sendStore, sync } from '@memscribe/store';
import { STORE_HELP, STORE_OPTIONS, withStore } from '../archive/open-archive.ts';
import { progressBar } from '../archive/progress.ts';
import { toolLine, warnOfTrouble } from '../archive/sync-report.ts';
import { parseArguments, UsageError } from '../command.ts';
import { forEachFile, warn } from '../output.ts';
import { print } from '../stdout.ts';
import { threadOption } from '../threads/thread-count.ts';

export const help: string = `Find every tool's logs, and store what is new in them.

Usage: memscribe sync [FILE…] [OPTIONS]        (with files, only those, wherever they are)

Options:
  --from FILE    Send what this local store holds to the one that --db names, and read no logs
  --threads N    Files read at once (default: 2 where there is much to read)
  --json         The summary as JSON
${STORE_HELP}
`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    from: { type: 'string' },
    threads: { type: 'string' },
    json: { type: 'boolean' },
    ...STORE_OPTIONS,
  });
  const { from } = values;
  if (from === '') throw new UsageError('--from takes the file of a local store');
  if (from !== undefined && positionals.length > 0) throw new UsageError('--from takes no logs beside it; see --help');
  const threads = threadOption(values.threads);
  const logs: LogHandle[] = [];
  const allAreLogs = await forEachFile(positionals, async (file) => {
    const source = await toolOf(file);
    if (source !== null) logs.push({ source, path: resolve(file) });
  });
  const report = await withStore(values, async (store) => {
    if (isShared(store.options.location) && !store.options.share?.length)
      warn('a shared store gets only the projects under "share" in memscribe.toml, and there are none');
    const progress = progressBar();
    const options = { threads, onProgress: progress.update, logs: positionals.length > 0 ? logs : undefined };
    return (from === undefined ? sync(store, options) : sendStore(store, from, options)).finally(progress.stop);
  });
  const lines = report.tools.length > 0 ? report.tools.map(toolLine) : ['No logs found.'];
  await print(`${values.json ? JSON.stringify(report) : lines.join('\n')}\n`);
  // What another store has read says nothing of the tools' formats today.
  if (from === undefined) warnOfTrouble(report);
  return allAreLogs && report.problems.length === 0 ? 0 : 1;
}
