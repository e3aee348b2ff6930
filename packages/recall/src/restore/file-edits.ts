// The edits of a file, also under the names that it had before.
import { join, relative, sep } from 'node:path';
import type { BareEdit, ProjectEdits } from '@memscribe/store/query/edits';
import { openRepository, pathIn, runGit } from '../git/index.ts';

/** An edit of that path counts up to the time when the file left it. */
type Name = { path: string; until: number };

/** Newest first. `file` is a real, absolute path, which need not exist. */
export async function editsOfFile(project: ProjectEdits, file: string): Promise<BareEdit[]> {
  const inProject = (path: string): string => relative(project.files.place.worktree, path).split(sep).join('/');
  const names: Name[] = [{ path: file, until: Number.POSITIVE_INFINITY }, ...(await namesInGit(file))];
  const due = names.map(({ path, until }) => ({ path: inProject(path), until }));
  const found = new Map<string, BareEdit>();
  for (const { path, until } of due)
    for (const edit of await project.find({ paths: [path] })) {
      if (found.has(edit.id) || (edit.at ?? 0) > until) continue;
      found.set(edit.id, edit);
      if (edit.old_path !== null) due.push({ path: edit.old_path, until: edit.at ?? until });
    }
  return [...found.values()].reverse().sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
}

/** Git's times have no milliseconds. */
const SECOND_MS = 1000;

async function namesInGit(file: string): Promise<Name[]> {
  const repository = await openRepository(file);
  if (!repository) return [];
  const renames = ['-M', '--diff-filter=R', '--name-status', '-z'];
  const names: Name[] = [];
  let path = pathIn(repository, file);
  const staged = (await runGit(repository, ['diff', '--cached', ...renames])).stdout.split('\0');
  const at = staged.findIndex((field, index) => index % 3 === 2 && field === path);
  if (at >= 0) {
    path = staged[at - 1] as string;
    names.push({ path: join(repository.top, path), until: Number.POSITIVE_INFINITY });
  }
  const log = await runGit(repository, ['log', '--follow', '--format=%ct', ...renames, '--', path], { seconds: 10 });
  // A time, the letter R, the old name and the new one.
  const fields = log.stdout.split('\0');
  for (let next = 0; next + 3 < fields.length; next += 4)
    names.push({
      path: join(repository.top, fields[next + 2] as string),
      until: (Number(fields[next]) + 1) * SECOND_MS,
    });
  return names;
}
