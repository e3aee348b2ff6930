import { driftOf, type SyncReport, streamNodes, watch } from '@memscribe/store';
import { STORE_HELP, STORE_OPTIONS, type StoreArguments, withStore } from '../archive/open-archive.ts';
import { progressBar } from '../archive/progress.ts';
import { withRestarts } from '../archive/restarts.ts';
import { toolLine, warnOfTrouble } from '../archive/sync-report.ts';
import { parseArguments, UsageError } from '../command.ts';
import { loadConfig } from '../config.ts';
import { counted, warn } from '../output.ts';
import { jsonSink } from '../sinks.ts';
import { threadOption } from '../threads/thread-count.ts';

export const help: string = `Store what is new in every tool's logs, and go on doing so until Ctrl-C.

Usage: memscribe watch [OPTIONS]

Options:
  --sink ndjson  Store nothing, and print each node that appears from now on
  --threads N    Files read at once in the first sync (default: 2 where there is much to read)
${STORE_HELP}
`;

/** A locked store or a full pipe must not keep the program. A commit is whole or absent, so leaving is safe. */
const GRACE_MS = 3000;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    sink: { type: 'string' },
    threads: { type: 'string' },
    ...STORE_OPTIONS,
  });
  if (positionals.length > 0) throw new UsageError('watch takes no files: it finds the logs itself; see --help');
  const sink = values.sink?.toLowerCase() ?? 'store';
  if (sink !== 'store' && sink !== 'ndjson') throw new UsageError(`unknown sink "${sink}": choose store or ndjson`);
  if (sink === 'ndjson' && values.db) throw new UsageError('--sink ndjson stores nothing, so it takes no --db');
  const threads = threadOption(values.threads);

  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM'])
    process.on(name, () => {
      stop.abort();
      setTimeout(() => process.exit(0), GRACE_MS).unref();
    });
  const said = new Set<string>();
  const isNews = (message: string): boolean => !said.has(message) && Boolean(said.add(message));
  const session: Session = {
    signal: stop.signal,
    isNews,
    onProblem: (problem) => isNews(problem) && warn(problem),
    onReady: (logs) => warn(`watching ${counted(logs, 'log')}, and for new ones; Ctrl-C ends it`),
  };
  await (sink === 'ndjson'
    ? stream(values, session)
    : withRestarts(values, stop.signal, (signal) => keep(values, threads, { ...session, signal })));
  return 0;
}

interface Session {
  signal: AbortSignal;
  isNews(message: string): boolean;
  onProblem(problem: string): void;
  onReady(logs: number): void;
}

async function stream({ config }: StoreArguments, session: Session): Promise<void> {
  const { rules, exclude } = await loadConfig(config);
  // Setting the stream up makes a pipe non-blocking, so that a signal gets through while it is full.
  process.stdout.on('error', () => {});
  await streamNodes(jsonSink(true), { ...session, rules, exclude });
}

function keep(values: StoreArguments, threads: number | undefined, session: Session): Promise<void> {
  return withStore(values, async (store) => {
    const progress = progressBar();
    let isFirst = true;
    const onSync = ({ tools, problems }: SyncReport): void => {
      if (isFirst) {
        progress.stop();
        for (const tool of tools) warn(toolLine(tool));
      }
      isFirst = false;
      warnOfTrouble({
        problems: problems.filter(session.isNews),
        tools: tools.filter((tool) => session.isNews(`${tool.source} ${driftOf(tool)}`)),
      });
    };
    await watch(store, { ...session, onSync, first: { threads, onProgress: progress.update } }).finally(progress.stop);
  });
}
