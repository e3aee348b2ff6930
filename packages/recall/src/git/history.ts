import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Repository } from './repository.ts';
import { runGit } from './run-git.ts';

/** Its names are as git has them: redact them before they leave. */
export interface FileHistory {
  /** How many of the file's commits were read, the newest first, through renames and without merges. */
  commits: number;
  /** False where it has more, or git took too long to find them. */
  isComplete: boolean;
  /** Most commits first. */
  authors: { name: string; commits: number }[];
  /** Files that are still there, with how many of those commits changed them too. */
  changedWith: { path: string; commits: number }[];
}

const MOST_COMMITS = 500;
const LIMITS = { seconds: 5, mostBytes: 16 << 20 };
/** A commit of more files is a sweep, and says nothing of which belong together. */
const SWEEP = 30;
const LEAST_SHARE = 0.2;
const [MOST_AUTHORS, MOST_FILES] = [5, 10];

/** Two processes, one after the other. */
export async function historyOf(repository: Repository, path: string): Promise<FileHistory> {
  const newest = ['log', '--follow', '--no-merges', `-n${MOST_COMMITS + 1}`, '--format=/%H %aN'];
  const log = await runGit(repository, [...newest, '--name-only', '-z', '--', path], LIMITS);
  const all = entriesIn(log.stdout);
  const commits = all.slice(0, MOST_COMMITS);
  const input = commits.map(({ head }) => `${head.slice(0, head.indexOf(' '))}\n`).join('');
  const names = ['diff-tree', '--stdin', '--root', '-r', '--format=/%H', '--name-only', '-z'];
  const changed = input === '' ? log : await runGit(repository, names, { ...LIMITS, input });

  const ownNames = new Set(commits.flatMap(({ paths }) => paths));
  const focused = entriesIn(changed.stdout).filter(({ paths }) => paths.length <= SWEEP);
  const least = Math.max(2, focused.length * LEAST_SHARE);
  return {
    commits: commits.length,
    isComplete: all.length <= MOST_COMMITS && log.outcome !== 'cut' && changed.outcome !== 'cut',
    authors: tally(commits.map(({ head }) => head.slice(head.indexOf(' ') + 1)))
      .slice(0, MOST_AUTHORS)
      .map(([name, count]) => ({ name, commits: count })),
    changedWith: tally(focused.flatMap(({ paths }) => paths))
      .filter(([other, count]) => count >= least && !ownNames.has(other) && existsSync(join(repository.top, other)))
      .slice(0, MOST_FILES)
      .map(([other, count]) => ({ path: other, commits: count })),
  };
}

/** No path in a repository begins with a slash, so that marks a commit. A line end stands before its first path. */
function entriesIn(listing: string): { head: string; paths: string[] }[] {
  const entries: { head: string; paths: string[] }[] = [];
  for (const field of listing.split('\0').slice(0, -1)) {
    const paths = entries.at(-1)?.paths;
    if (field.startsWith('/')) entries.push({ head: field.slice(1), paths: [] });
    else paths?.push(paths.length === 0 ? field.replace(/^\n/, '') : field);
  }
  return entries;
}

function tally(names: readonly string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort(([a, many], [b, more]) => more - many || (a < b ? -1 : 1));
}
