// One repository is one project, from whichever subfolder or worktree a session ran.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';

export interface Place {
  /** The top of the checkout that the session ran in, spelt as its log would. Without one, its working directory. */
  worktree: string;
  /** The top of the main checkout, with links followed. */
  repository: string;
  /** The same on every machine where the repository has a remote: `github.com/acme/shop`. Else `repository`. */
  project: string;
}

const LONGEST_REMOTE = 1000;

/** As the disk is now. Where it shows no repository, the remote that the log names still counts. */
export function placeOf(cwd: string, loggedRemote: string | null = null): Place {
  const real = realPathOf(cwd);
  const checkout = checkoutOf(real);
  if (!checkout) return { worktree: cwd, repository: real, project: nameOf(loggedRemote) ?? real };
  const { top, git } = checkout;
  const repository = basename(git) === '.git' ? dirname(git) : git;
  const worktree = foldersUpFrom(cwd).find((folder) => realPathOf(folder) === top) ?? top;
  return { worktree, repository, project: nameOf(remoteIn(git)) ?? nameOf(loggedRemote) ?? repository };
}

/** A submodule is a part of the checkout around it, in whose git folder it keeps its own. */
function checkoutOf(path: string): { top: string; git: string } | null {
  let found: { top: string; git: string } | null = null;
  for (const top of foldersUpFrom(path)) {
    const git = commonGitFolder(top);
    if (git === null) continue;
    if (found && (found.git === git || !isWithin(found.git, git))) break;
    found = { top, git };
  }
  return found;
}

function foldersUpFrom(path: string): string[] {
  const folders = isAbsolute(path) ? [path] : [];
  for (const folder of folders) if (dirname(folder) !== folder) folders.push(dirname(folder));
  return folders;
}

/** Follows the links in as much of the path as is still there. */
export function realPathOf(path: string): string {
  for (const folder of foldersUpFrom(path)) {
    try {
      // An exception is slow, and most folders of old sessions are gone.
      if (existsSync(folder)) return resolve(realpathSync.native(folder), relative(folder, path));
    } catch {
      // The folder above may be there.
    }
  }
  return path;
}

export function isWithin(path: string, folder: string): boolean {
  const ended = (text: string): string => `${text.normalize().replaceAll('\\', '/')}/`.replace(/\/\/$/, '/');
  return ended(path).startsWith(ended(folder));
}

function commonGitFolder(folder: string): string | null {
  const marker = join(folder, '.git');
  const link = /^gitdir: (.+)/.exec(textOf(marker) ?? '')?.[1]?.trim();
  const own = link === undefined ? marker : resolve(folder, link);
  if (textOf(join(own, 'HEAD')) === null) return null;
  const common = resolve(own, textOf(join(own, 'commondir'))?.trim() ?? '');
  return textOf(join(common, 'HEAD')) === null ? null : realPathOf(common);
}

/** `origin`, or else the first. */
function remoteIn(git: string): string | null {
  const remotes = (textOf(join(git, 'config')) ?? '')
    .split(/^[ \t]*\[/m)
    .filter((section) => section.startsWith('remote "'));
  const section = remotes.find((each) => each.startsWith('remote "origin"')) ?? remotes[0];
  return /^[ \t]*url[ \t]*=[ \t]*"?([^\s"]+)/m.exec(section ?? '')?.[1] ?? null;
}

/** `git@host:team/name.git` and `https://user:password@host/team/name` are both `host/team/name`. A path is none. */
export function nameOf(remote: string | null): string | null {
  // `helper::` names the program that git hands the URL to.
  const url = remote && remote.length <= LONGEST_REMOTE ? remote.replace(/^[\w+.-]+::/, '') : '';
  const [matched = '', host, path] =
    /^[a-z+]+:\/\/(?:[^/]*@)?([^/:@]+)(?::\d+)?\/([^?#]+)/i.exec(url) ??
    /^(?:[^/]*@)?([^/:@\\]{2,}):(?!\/\/)([^?#]+)/.exec(url) ??
    [];
  // A password with a slash in it would pass for the start of the path.
  return host && path && !url.includes('@', matched.length - path.length)
    ? `${host}/${path.replace(/^\/|(?:\.git)?\/?$/g, '')}`.toLowerCase()
    : null;
}

/** The folder comes from a transcript, so anything may be there. */
function textOf(path: string): string | null {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size < 1 << 20 ? readFileSync(path, 'utf8') : null;
  } catch {
    return null;
  }
}
