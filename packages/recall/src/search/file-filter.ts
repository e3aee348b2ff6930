import { existsSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { editedPaths, placeOf, type Sql } from '@memscribe/store/query/search-scope';

export interface FileFilter {
  /** The project that the file was named in. */
  project: string | undefined;
  /** The sessions that edited it. */
  editors: string[];
  covers(path: string): boolean;
}

const withSlashes = (path: string): string => `/${path.normalize()}/`.replace(/[\\/]+/g, '/');

export async function fileFilterOf(sql: Sql, file: string): Promise<FileFilter> {
  const { path, project } = locate(file);
  const covers = (other: string): boolean => withSlashes(other).includes(withSlashes(path));
  const edits = await editedPaths(sql, path.split(/[\\/]/).findLast(Boolean) ?? '');
  return { project, covers, editors: edits.filter((edit) => covers(edit.path)).map(({ session_id }) => session_id) };
}

/** A file that is named from here stands for the same in every checkout of its project. Any other is a part of a path. */
function locate(file: string): { path: string; project?: string } {
  if (!isAbsolute(file) && !/^\.{1,2}(?:$|[\\/])/.test(file)) return { path: file };
  const path = resolve(file);
  const { worktree } = placeOf(path);
  return existsSync(join(worktree, '.git')) ? { path: relative(worktree, path), project: worktree } : { path };
}
