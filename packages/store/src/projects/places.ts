// One repository is one project, from whichever subfolder or worktree a session ran.
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';

export interface Place {
  /** The top of the checkout that the session ran in. Without one, its working directory. */
  worktree: string;
  /** The top of the main checkout. */
  repository: string;
  /** The same on every machine where the repository has a remote: `github.com/acme/shop`. Else `repository`. */
  project: string;
}

/** As the disk is now. Where it shows no repository, the remote that the log names still counts. */
export function placeOf(cwd: string, loggedRemote: string | null = null): Place {
  for (let folder = cwd; isAbsolute(folder); folder = dirname(folder)) {
    const git = commonGitFolder(folder);
    if (git !== null) {
      const repository = basename(git) === '.git' ? dirname(git) : git;
      return { worktree: folder, repository, project: nameOf(remoteIn(git) ?? loggedRemote) ?? repository };
    }
    if (dirname(folder) === folder) break;
  }
  return { worktree: cwd, repository: cwd, project: nameOf(loggedRemote) ?? cwd };
}

function commonGitFolder(folder: string): string | null {
  const marker = join(folder, '.git');
  const link = /^gitdir: (.+)/.exec(textOf(marker) ?? '')?.[1]?.trim();
  const own = link === undefined ? marker : resolve(folder, link);
  if (textOf(join(own, 'HEAD')) === null) return null;
  const common = resolve(own, textOf(join(own, 'commondir'))?.trim() ?? '');
  return textOf(join(common, 'HEAD')) === null ? null : realpathSync(common);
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
  const url = (remote ?? '').slice(0, 1000);
  const [, host, path] =
    /^[a-z+]+:\/\/(?:[^/]*@)?([^/:@]+)(?::\d+)?\/([^?#]+)/i.exec(url) ??
    /^(?:[^/]*@)?([^/:@\\]{2,}):(?!\/\/)(.+)/.exec(url) ??
    [];
  return host && path ? `${host}/${path.replace(/^\/|(?:\.git)?\/?$/g, '')}`.toLowerCase() : null;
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
