// Which of a project's files a path in a log stands for. The checkout that it lay in may be gone.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { SessionRow } from '../harvest/session-rows.ts';
import { isWithin, type Place, placeOf, realPathOf } from '../projects/places.ts';

export type Whereabouts = Pick<SessionRow, 'cwd' | 'branch' | 'worktree' | 'repository' | 'project'>;
/** `doubtful`: a folder beside the repository that is gone, and of which nothing says that it was a worktree. */
export type Membership = 'sure' | 'doubtful' | null;

/** A worktree cannot have the branch that the main checkout has, and another project is mostly on one of these. */
const TRUNKS = new Set(['main', 'master', 'trunk', 'develop', 'dev', 'HEAD']);
const WORKTREE_FOLDER = /^\.|worktree/i;

const slashed = (path: string): string => path.normalize().replaceAll('\\', '/');
const isRooted = (path: string): boolean => /^(?:[A-Za-z]:)?\//.test(path);
const below = (folder: string, path: string): string => path.slice(slashed(folder).replace(/\/$/, '').length + 1);

export class ProjectFiles {
  readonly place: Place;
  readonly #redact: (text: string) => string;
  readonly #places: Map<string, Place> = new Map();
  readonly #existing: Map<string, boolean> = new Map();
  #listed: string[] | undefined;

  /** `redact` is the store's, whose rows name places as it left them. */
  constructor(folder: string, redact: (text: string) => string) {
    this.place = placeOf(resolve(folder));
    this.#redact = redact;
  }

  membershipOf(session: Whereabouts): Membership {
    const { repository, project, branch } = session;
    if (repository === null) return null;
    if (this.#isOwn(session)) return 'sure';
    if (project !== repository) return null;
    // Outside git, a project is a folder with all that is in it.
    if (isWithin(repository, this.place.repository) && !this.#exists(join(this.place.worktree, '.git')))
      return this.#exists(join(repository, '.git')) ? null : 'sure';
    if (this.#listedWorktrees().some((folder) => isWithin(repository, folder))) return 'sure';
    if (!this.#isNear(repository) || this.#exists(repository)) return null;
    return (branch !== null && !TRUNKS.has(branch)) || /worktree/i.test(repository) ? 'sure' : 'doubtful';
  }

  /** From the top of the repository, with `/`. `null` for a file that is not this project's. */
  pathOf(logged: string, session: Whereabouts): string | null {
    const path = slashed(logged);
    const isMember = this.membershipOf(session) !== null;
    if (!isRooted(path)) return isMember ? path.replace(/^\.\//, '') : null;
    const { worktree, repository } = this.place;
    const tops = [worktree, repository, ...this.#listedWorktrees()];
    const top = tops.filter((each) => isWithin(path, each)).sort((a, b) => b.length - a.length)[0];
    if (!isMember && top === undefined) return null;
    const found = this.#placeOf(dirname(path));
    const isCheckout = this.#exists(join(found.worktree, '.git'));
    // A folder that held another project once may hold this one now.
    if (
      !isMember &&
      session.worktree !== null &&
      session.project !== session.repository &&
      isWithin(path, session.worktree)
    )
      return null;
    const own =
      isMember && session.worktree !== null && isWithin(path, session.worktree) ? session.worktree : undefined;
    if (isCheckout && !this.#isOwn(found) && (own === undefined || found.worktree.length > own.length)) return null;
    const holders = [
      isCheckout && this.#isOwn(found) ? found.worktree : undefined,
      top,
      this.#isPlain() ? (top ?? own) : own,
    ];
    const holder = holders.filter((each) => each !== undefined).sort((a, b) => b.length - a.length)[0];
    if (holder === undefined) return null;
    const inside = isWithin(path, holder) ? below(holder, path) : below(holder, slashed(realPathOf(path)));
    return this.#withoutGoneWorktree(holder, inside, session.cwd);
  }

  /** `.worktrees/fix/src/a.ts` is `src/a.ts`, and so is `a.ts` of a session that ran in a lost checkout's `src`. */
  #withoutGoneWorktree(holder: string, path: string, cwd: string | null): string {
    const parts = path.split('/');
    const here = (tail: string[]): boolean => this.#exists(join(this.place.worktree, ...tail));
    if (here(parts)) return path;
    const cuts = parts
      .map((_, at) => at)
      .filter((at) => {
        const folder = join(holder, ...parts.slice(0, at));
        const isLikely = WORKTREE_FOLDER.test(parts[0] ?? '') || (cwd !== null && isWithin(cwd, folder));
        return at > 0 && isLikely && !this.#exists(folder);
      });
    const named = parts.findIndex((part) => /worktree/i.test(part));
    const cut =
      cuts.find((at) => at > named + 1 && here(parts.slice(at))) ??
      (named < 0
        ? undefined
        : (cuts.find((at) => at > named + 1 && at < parts.length - 1 && here(parts.slice(at, at + 1))) ??
          cuts.find((at) => at === named + 2)));
    if (cut !== undefined) return parts.slice(cut).join('/');
    const above = this.#exists(holder) ? [] : slashed(holder).split('/');
    const start = above.findIndex((_, at) => at > 0 && here([...above.slice(at), ...parts]));
    return start < 0 ? path : [...above.slice(start), ...parts].join('/');
  }

  #isOwn({ repository, project }: Pick<Whereabouts, 'repository' | 'project'>): boolean {
    const is = (stored: string | null, name: string): boolean => stored === name || stored === this.#redacted(name);
    return (
      is(project, this.place.project) ||
      (is(repository, this.place.repository) &&
        (project === repository || this.place.project === this.place.repository))
    );
  }

  readonly #names: Map<string, string> = new Map();
  #redacted(name: string): string {
    if (!this.#names.has(name)) this.#names.set(name, this.#redact(name));
    return this.#names.get(name) as string;
  }

  #isPlain(): boolean {
    return !this.#exists(join(this.place.worktree, '.git'));
  }

  /** `../hotfix`, `../shop.worktrees/fix`, `~/.codex/worktrees/1a2b/shop`. */
  #isNear(folder: string): boolean {
    const { repository } = this.place;
    const name = basename(repository);
    const isNamed = (part: string): boolean => part.startsWith(name) && /^(?:$|[-._])/.test(part.slice(name.length));
    const parts = slashed(folder).split('/');
    const shared = slashed(dirname(repository)).split('/');
    const parting = parts.findIndex((part, at) => part !== shared[at]);
    return (
      parting >= 0 &&
      (parts.slice(parting).some(isNamed) ||
        (parting === shared.length && !this.#exists(parts.slice(0, parting + 1).join('/'))))
    );
  }

  /** Git remembers a worktree whose folder was deleted, until it is pruned. */
  #listedWorktrees(): string[] {
    if (this.#listed) return this.#listed;
    const list = join(this.place.repository, '.git', 'worktrees');
    this.#listed = (existsSync(list) ? readdirSync(list) : [])
      .map((name) => join(list, name, 'gitdir'))
      .filter((file) => existsSync(file))
      .map((file) => dirname(resolve(dirname(file), readFileSync(file, 'utf8').trim())));
    return this.#listed;
  }

  #placeOf(folder: string): Place {
    if (!this.#places.has(folder)) this.#places.set(folder, placeOf(folder));
    return this.#places.get(folder) as Place;
  }

  #exists(path: string): boolean {
    if (!this.#existing.has(path)) this.#existing.set(path, existsSync(path));
    return this.#existing.get(path) as boolean;
  }
}
