// Whether a folder that a log names was a checkout of a project. Once it is gone, only signs are left.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { SessionRow } from '../harvest/session-rows.ts';
import { isWithin, type Place, placeOf } from '../projects/places.ts';

export type Whereabouts = Pick<SessionRow, 'cwd' | 'branch' | 'worktree' | 'repository' | 'project'>;
/** `doubtful`: a folder near the repository that is gone, and of which nothing says that it was a worktree. */
export type Membership = 'sure' | 'doubtful' | null;

/** A worktree cannot have the branch that the main checkout has, and another project is mostly on one of these. */
const TRUNKS = new Set(['main', 'master', 'trunk', 'develop', 'dev', 'HEAD']);

export const isOnBranch = ({ branch }: Whereabouts): boolean => branch !== null && !TRUNKS.has(branch);
/** `worktrees`, `shop.worktrees`, `.trees` */
export const holdsWorktrees = (name: string): boolean => /worktrees?$|^\.(?:wt|trees)$/i.test(name);
export const slashed = (path: string): string => path.normalize().replaceAll('\\', '/');

/** Another project may be on a branch too, but only a worktree's folder is named for it. */
function isNamedForBranch(session: Whereabouts, folder: string): boolean {
  const name = session.branch?.split('/').at(-1)?.toLowerCase() ?? '';
  return (
    isOnBranch(session) &&
    slashed(folder)
      .toLowerCase()
      .split('/')
      .some((part) => part.endsWith(name))
  );
}

export function remembered<Value>(make: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => (known.has(key) ? known : known.set(key, make(key))).get(key) as Value;
}

/** It looks at the disk once, so it is for one question. */
export class ProjectFolders {
  readonly place: Place;
  /** The checkouts that git knows of. It remembers a worktree whose folder was deleted, until that is pruned. */
  readonly checkouts: readonly string[];
  readonly exists: (path: string) => boolean = remembered(existsSync);
  readonly #redacted: (name: string) => string;

  /** `redact` is the store's, whose rows name places as it left them. */
  constructor(folder: string, redact: (text: string) => string) {
    this.place = placeOf(resolve(folder));
    this.#redacted = remembered(redact);
    this.checkouts = [this.place.worktree, this.place.repository, ...worktreesOf(this.place.repository)];
  }

  isOwn({ repository, project }: Pick<Whereabouts, 'repository' | 'project'>): boolean {
    const is = (stored: string | null, name: string): boolean => stored === name || stored === this.#redacted(name);
    // Two remotes tell apart two projects that had the same folder one after the other.
    const lacksRemote = project === repository || this.place.project === this.place.repository;
    return is(project, this.place.project) || (lacksRemote && is(repository, this.place.repository));
  }

  isCheckout(folder: string): boolean {
    return this.exists(join(folder, '.git'));
  }

  membershipOf(session: Whereabouts): Membership {
    const { repository, project } = session;
    if (repository === null) return null;
    if (this.isOwn(session)) return 'sure';
    if (project !== repository || this.isCheckout(repository)) return null;
    // Outside git, a project is a folder with all that is in it.
    if (!this.isCheckout(this.place.worktree)) return isWithin(repository, this.place.repository) ? 'sure' : null;
    if (this.checkouts.slice(2).some((worktree) => isWithin(repository, worktree))) return 'sure';
    if (this.goneNear(repository) === null) return null;
    return isNamedForBranch(session, repository) || slashed(repository).split('/').some(holdsWorktrees)
      ? 'sure'
      : 'doubtful';
  }

  /**
   * The topmost of a folder and those above it that is gone, where that lay beside the repository or the path has its
   * name: `../hotfix`, `../shop.worktrees/fix`, `~/.codex/worktrees/1a2b/shop`.
   */
  goneNear(folder: string): string | null {
    const name = basename(this.place.repository);
    const isNamed = (part: string): boolean => part.startsWith(name) && /^(?:$|[-._])/.test(part.slice(name.length));
    const [parts, shared] = [slashed(folder).split('/'), slashed(dirname(this.place.repository)).split('/')];
    const parting = parts.findIndex((part, at) => part !== shared[at]);
    const upTo = (at: number): string => parts.slice(0, at + 1).join('/');
    const gone = parting < 0 ? -1 : parts.findIndex((_, at) => at >= parting && !this.exists(upTo(at)));
    const isBeside = gone === parting && parting === shared.length;
    return gone >= 0 && (isBeside || parts.slice(parting).some(isNamed)) ? upTo(gone) : null;
  }
}

function worktreesOf(repository: string): string[] {
  const list = join(repository, '.git', 'worktrees');
  return (existsSync(list) ? readdirSync(list) : [])
    .map((name) => join(list, name, 'gitdir'))
    .filter((file) => existsSync(file))
    .map((file) => dirname(resolve(dirname(file), readFileSync(file, 'utf8').trim())));
}
