// What commits took out of files. Files that they added are left out, since those can be huge and took nothing out.
import type { Repository } from './repository.ts';
import { runGit, unquoted } from './run-git.ts';

export interface Hunk {
  oldPath: string;
  /** Null for a file that was deleted. */
  path: string | null;
  oldStart: number;
  start: number;
  removed: string[];
  added: string[];
}

export interface Patch {
  message: string;
  hunks: Hunk[];
}

const PATCH = ['-p', '-U0', '-M', '-l200', '--diff-filter=DMR', '--ignore-submodules'];
const LIMITS = { mostBytes: 16 << 20, seconds: 10 };
/** No line of a patch or of a message begins with a NUL. */
const FRAMED = '--format=%x00%H%n%B%n%x00';

/** By sha. Where the commits are too large together, only what they did to `paths` is read. */
export async function patchesOf(repository: Repository, shas: string[], paths: string[]): Promise<Map<string, Patch>> {
  const patches = new Map<string, Patch>();
  if (shas.length === 0) return patches;
  const args = ['diff-tree', '--stdin', '--always', FRAMED, ...PATCH];
  const options = { ...LIMITS, input: `${shas.join('\n')}\n` };
  let result = await runGit(repository, args, options);
  if (result.outcome === 'cut') result = await runGit(repository, [...args, '--', ...paths], options);
  const parts = `\n${result.stdout}`.split('\n\0');
  for (let index = 1; index + 1 < parts.length; index += 2) {
    const [sha = '', ...message] = (parts[index] ?? '').split('\n');
    patches.set(sha, { message: message.join('\n').trim(), hunks: hunksIn(parts[index + 1] ?? '') });
  }
  return patches;
}

export async function uncommittedHunks(repository: Repository): Promise<Hunk[]> {
  return hunksIn((await runGit(repository, ['diff-index', ...PATCH, 'HEAD', '--'], LIMITS)).stdout);
}

function hunksIn(patch: string): Hunk[] {
  const hunks: Hunk[] = [];
  let oldPath = '';
  let path: string | null = null;
  let hunk: Hunk | null = null;
  for (const row of patch.split('\n')) {
    if (row.startsWith('diff ')) hunk = null;
    else if (row.startsWith('@@ ')) {
      const [, oldStart, start] = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(row) ?? [];
      hunk = { oldPath, path, oldStart: Number(oldStart), start: Number(start), removed: [], added: [] };
      hunks.push(hunk);
    } else if (hunk && row[0] === '-') hunk.removed.push(row.slice(1));
    else if (hunk && row[0] === '+') hunk.added.push(row.slice(1));
    else if (row.startsWith('--- ')) oldPath = pathOf(row);
    else if (row.startsWith('+++ ')) path = row === '+++ /dev/null' ? null : pathOf(row);
  }
  return hunks;
}

/** `--- a/my file`, with a tab after a path that holds a space. */
const pathOf = (header: string): string => unquoted(header.slice(4).replace(/\t$/, '')).slice(2);
