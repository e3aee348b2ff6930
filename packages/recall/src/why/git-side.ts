// All that a question asks of git. It needs no store, so it runs while the store is opened.
import { basename } from 'node:path';
import {
  blame,
  type FileHistory,
  historyOf,
  introducedBy,
  type LineRange,
  openRepository,
  pathIn,
  type Repository,
  runGit,
} from '../git/index.ts';
import type { Subject } from './attribute.ts';

export interface GitSide extends Subject {
  repository: Repository | null;
  /** By sha, not redacted. */
  messages: Map<string, string>;
  history: FileHistory | null;
  problem: string | null;
}

/** `real` is the file's path, and `file` its lines. */
export async function gitSideOf(real: string, file: readonly string[], range: LineRange | undefined): Promise<GitSide> {
  const repository = await openRepository(real);
  if (!repository) {
    const lines = file.map((_, at) => ({ line: at + 1, last: null })).slice((range?.from ?? 1) - 1, range?.to);
    return { path: basename(real), file, lines, repository, messages: new Map(), history: null, problem: null };
  }
  const path = pathIn(repository, real);
  const [[blamed, { introduced, messages }], history] = await Promise.all([
    blame(repository, path, range).then(async (found) => [found, await introducedBy(repository, found)] as const),
    range ? null : historyOf(repository, path),
  ]);
  const lines = blamed.lines.map(({ line, last }) => ({ line, last, introduced: introduced.get(line) ?? null }));
  const formerPaths = (): Promise<string[]> => formerPathsOf(repository, path);
  return { path, file: blamed.file, lines, formerPaths, repository, messages, history, problem: blamed.problem };
}

async function formerPathsOf(repository: Repository, path: string): Promise<string[]> {
  const renames = ['log', '--follow', '--diff-filter=R', '--name-status', '--format=', '-z', '--', path];
  const { stdout } = await runGit(repository, renames, { seconds: 5 });
  // Each is a status, the old path and the new one.
  return stdout.split('\0').filter((_, at) => at % 3 === 1);
}
