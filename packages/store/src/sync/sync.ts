import { availableParallelism } from 'node:os';
import { type DiscoverOptions, discoverLogs } from '@memscribe/capture';
import type { LogHandle } from '@memscribe/core';
import type { Store } from '../open-store.ts';
import { settle } from '../relate/settle.ts';
import { addGain, type Gain, noGain } from '../rewrite/gain.ts';
import type { Refusal } from '../rewrite/merge.ts';
import { setFact } from '../tables/facts.ts';
import { changedFiles, fileKey } from './files.ts';
import type { IngestNews } from './ingester.ts';

export interface SyncOptions extends Pick<DiscoverOptions, 'home' | 'env' | 'onFolder'> {
  /** These alone. By default every tool's logs are looked for. */
  logs?: readonly LogHandle[] | undefined;
  /** Default: by how much there is to read. */
  threads?: number | undefined;
  onProgress?(readBytes: number, allBytes: number): void;
  /** Ends the sync early, with all that was read so far stored. */
  signal?: AbortSignal | undefined;
}

export interface ToolReport extends Gain {
  source: string;
  /** Files that were found, and those of them that had changed. */
  logs: number;
  changedLogs: number;
  refused: Record<Refusal, number>;
}

export interface SyncReport {
  /** Only the tools that have logs, by name. */
  tools: ToolReport[];
  /** A line for each file or folder that could not be read. */
  problems: string[];
}

/** What `status` tells of the latest sync that looked for all logs. */
export interface LastSync extends SyncReport {
  at: string;
}

export const lastSyncFact = ({ machine }: Store): string => `last sync ${machine}`;

/** A thread compiles all the code again, which pays only with this much to read. */
const BYTES_PER_THREAD = 48 * 1024 * 1024;
/** Only one can write at a time, and each takes its own memory. */
const MOST_THREADS = 2;

/** Takes in what is new in the logs. Only a failure of the store itself is thrown. */
export async function sync(store: Store, options: SyncOptions = {}): Promise<SyncReport> {
  const { signal, onProgress } = options;
  const problems: string[] = [];
  const onFailure = (error: Error): void => void problems.push(error.message);
  const logs = options.logs ?? (await discoverLogs({ ...options, onFailure }));
  // An append must not go on from what an older version has derived.
  await settle(store, signal);
  const files = await changedFiles(store, logs, onFailure);

  const sources = new Set(logs.map(({ source }) => source));
  const tools = new Map(Array.from(sources, (source) => [source, emptyReport(source)]));
  const reportOf = ({ source }: LogHandle): ToolReport => tools.get(source) as ToolReport;
  for (const log of logs) reportOf(log).logs++;
  for (const file of files) reportOf(file).changedLogs++;
  const allBytes = files.reduce((sum, { size }) => sum + size, 0);
  let readBytes = 0;
  const report = (news: IngestNews): void => {
    if ('gain' in news) addGain(reportOf(news), news.gain);
    else if ('refusal' in news) reportOf(news).refused[news.refusal]++;
    else if ('problem' in news) problems.push(news.problem);
    else {
      readBytes += news.readBytes;
      onProgress?.(readBytes, allBytes);
    }
  };

  if (files.length > 0) {
    onProgress?.(0, allBytes);
    const present = options.logs ? null : new Set(logs.map(({ path }) => fileKey(store, path)));
    const assignment = { options: store.options, files, present, next: new Int32Array(new SharedArrayBuffer(4)) };
    // One core is left to the agent, whose hook may have started this, and to V8's own threads.
    const worthwhile = Math.min(Math.floor(allBytes / BYTES_PER_THREAD), availableParallelism() - 1, MOST_THREADS);
    const threads = Math.min(options.threads ?? worthwhile, files.length);
    if (threads <= 1) await (await import('./share-out.ts')).takeFiles(store, assignment, { report, signal });
    else await (await import('./threads.ts')).takeFilesOnThreads(store, assignment, threads, { report, signal });
    await settle(store, signal);
  }
  const result = {
    tools: [...tools.values()].sort((a, b) => (a.source < b.source ? -1 : 1)),
    problems: problems.sort(),
  };
  if (!options.logs && !signal?.aborted)
    await store.engine.write((sql) => setFact(sql, lastSyncFact(store), lastSyncOf(store, result)));
  return result;
}

/** A problem names a path, which a shared store is not told. */
function lastSyncOf({ machine }: Store, { tools, problems }: SyncReport): LastSync {
  const count = `${problems.length} of this machine's files or folders could not be read; "memscribe sync" names them`;
  return { tools, problems: machine && problems.length > 0 ? [count] : problems, at: new Date().toISOString() };
}

function emptyReport(source: string): ToolReport {
  return { source, logs: 0, changedLogs: 0, ...noGain(), refused: { forgotten: 0, policy: 0, newer: 0 } };
}

/** With so many records and not one turn, the format has changed. */
const RECORDS_WITHOUT_TURN = 200;

/** How a tool's new records show that its format is no longer the one that its adapter knows. */
export function driftOf({ records, unknownRecords, turns, sessions }: Gain): 'no turns' | 'unknown records' | null {
  if (turns === 0 && (records >= RECORDS_WITHOUT_TURN || (sessions > 0 && 2 * unknownRecords > records)))
    return 'no turns';
  return unknownRecords > 0 ? 'unknown records' : null;
}
