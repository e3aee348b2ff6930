import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { nameOf, placeOf, realPathOf } from '@memscribe/store/query/git-places';
import { type Remote, remoteAt } from './remote.ts';
import { type GitFolder, runGit } from './run-git.ts';

/** `top` is that of the nearest checkout, with links followed: a worktree's or a submodule's own. */
export interface Repository extends GitFolder {
  remote: Remote | null;
}

/** With none of these words, the config file is all there is and it defines no filter. */
const INTRICATE = /filter|include|worktree/i;

/** The repository that a file or folder is in, which need not exist; null outside one. Usually starts no process. */
export async function openRepository(path: string): Promise<Repository | null> {
  let top = realPathOf(resolve(path));
  for (; !existsSync(join(top, '.git')); top = dirname(top)) if (dirname(top) === top) return null;
  const { worktree, repository, project } = placeOf(top);
  const config = worktree === top ? configOf(repository) : null;
  if (config === null || INTRICATE.test(config)) return askGit(top);
  const urls = config.split(/[\s"=]+/).filter((word) => nameOf(word) === project);
  return { top, filters: [], remote: remoteAt(urls[0] ?? null) };
}

/** A file's path as git names it. */
export const pathIn = ({ top }: Repository, file: string): string =>
  relative(top, realPathOf(resolve(file)))
    .split(sep)
    .join('/');

function configOf(repository: string): string | null {
  try {
    // A git folder of another name, such as a bare repository with worktrees, is left to git.
    if (existsSync(join(repository, 'HEAD'))) return null;
    const path = join(repository, '.git', 'config');
    return statSync(path).isFile() ? readFileSync(path, 'utf8') : null;
  } catch {
    return null;
  }
}

async function askGit(top: string): Promise<Repository> {
  const listed = await runGit({ top, filters: [] }, ['config', '--list', '-z']);
  const filters = new Set<string>();
  const urls = new Map<string, string>();
  for (const entry of listed.stdout.split('\0')) {
    const [key = '', value = ''] = entry.split('\n');
    const name = key.slice(key.indexOf('.') + 1, key.lastIndexOf('.'));
    if (key.startsWith('filter.')) filters.add(name);
    else if (key.startsWith('remote.') && key.endsWith('.url') && !urls.has(name)) urls.set(name, value);
  }
  const remote = remoteAt(urls.get('origin') ?? [...urls.values()][0] ?? null);
  return { top, filters: [...filters], remote, ...(listed.outcome !== 'ok' && { unusable: listed }) };
}
