// Which of a project's files a path in a log stands for. The checkout that it lay in may be gone.
import { dirname, join } from 'node:path';
import { isWithin, type Place, placeOf, realPathOf } from '../projects/places.ts';
import {
  holdsWorktrees,
  isOnBranch,
  ProjectFolders,
  remembered,
  slashed,
  type Whereabouts,
} from './project-folders.ts';

export type { Whereabouts };

export interface ProjectFile {
  /** From the top of the repository, with `/`. */
  path: string;
  /** Its folder may have been another project. */
  is_doubtful: boolean;
}

const isRooted = (path: string): boolean => /^(?:[A-Za-z]:)?\//.test(path);
const partsBelow = (folder: string, path: string): string[] =>
  path.slice(slashed(folder).replace(/\/$/, '').length + 1).split('/');
const innermost = (folders: readonly (string | null)[], path: string): string | undefined =>
  folders
    .flatMap((folder) => (folder !== null && isWithin(path, folder) ? folder : []))
    .sort((a, b) => b.length - a.length)[0];

export class ProjectFiles {
  readonly place: Place;
  readonly #folders: ProjectFolders;
  readonly #placeOf = remembered(placeOf);
  readonly #known: Map<string, ProjectFile | null> = new Map();

  constructor(folder: string, redact: (text: string) => string) {
    this.#folders = new ProjectFolders(folder, redact);
    this.place = this.#folders.place;
  }

  pathOf(logged: string, session: Whereabouts): string | null {
    return this.fileOf(logged, session)?.path ?? null;
  }

  /** `null` for a file that is not this project's. */
  fileOf(logged: string, session: Whereabouts): ProjectFile | null {
    const key = [logged, session.cwd, session.branch, session.worktree, session.repository, session.project].join('\n');
    if (!this.#known.has(key)) this.#known.set(key, this.#locate(slashed(logged), session));
    return this.#known.get(key) ?? null;
  }

  #locate(path: string, session: Whereabouts): ProjectFile | null {
    const folders = this.#folders;
    const membership = folders.membershipOf(session);
    const is_doubtful = membership === 'doubtful';
    if (!isRooted(path)) return membership && { path: path.replace(/^\.\//, ''), is_doubtful };
    const isInSession = session.worktree !== null && isWithin(path, session.worktree);
    // A folder that held a project with another remote may hold this one now.
    if (!membership && isInSession && session.project !== session.repository) return null;
    const isPlainSubfolder = !folders.isCheckout(this.place.worktree) && isWithin(path, this.place.worktree);
    const holder = innermost([...folders.checkouts, membership && !isPlainSubfolder ? session.worktree : null], path);
    if (holder === undefined && !membership) return null;

    const found = this.#placeOf(dirname(path));
    if (folders.isCheckout(found.worktree) && found.worktree.length > (holder?.length ?? 0)) {
      const inside = isWithin(path, found.worktree) ? path : slashed(realPathOf(path));
      return folders.isOwn(found) ? { path: this.#within(found.worktree, inside, session), is_doubtful: false } : null;
    }
    return holder === undefined ? this.#beside(path) : { path: this.#within(holder, path, session), is_doubtful };
  }

  #within(checkout: string, path: string, session: Whereabouts): string {
    const parts = partsBelow(checkout, path);
    if (this.#isHere(parts)) return parts.join('/');
    const cut = this.#worktreeEnd(checkout, parts, session);
    if (cut !== undefined) return parts.slice(cut).join('/');
    // What is taken for the top of a checkout that is gone is where its session ran, which may have been a subfolder.
    const above = this.#folders.exists(checkout) ? [] : slashed(checkout).split('/');
    const start = above.findIndex((_, at) => at > 0 && this.#isHere([...above.slice(at), ...parts]));
    return [...(start < 0 ? [] : above.slice(start)), ...parts].join('/');
  }

  /** How many parts name a worktree that lay inside the checkout: three of `.worktrees/ana/fix/src/a.ts`. */
  #worktreeEnd(checkout: string, parts: readonly string[], session: Whereabouts): number | undefined {
    const named = parts.findIndex(holdsWorktrees);
    const cuts = [...parts.keys()].filter((at) => {
      const folder = join(checkout, ...parts.slice(0, at));
      const ranThere = at > 0 && isOnBranch(session) && isWithin(session.cwd ?? '', folder);
      return (named < 0 ? ranThere : at > named + 1) && !this.#folders.exists(folder);
    });
    const byFile = cuts.find((at) => this.#isHere(parts.slice(at)));
    if (byFile !== undefined || named < 0) return byFile;
    // The file has gone too, but the folder that it was in may be left.
    return cuts.find((at) => at < parts.length - 1 && this.#isHere(parts.slice(at, at + 1))) ?? cuts[0];
  }

  /** An agent may make a worktree beside the repository, and edit there without leaving its own folder. */
  #beside(path: string): ProjectFile | null {
    const gone = this.#folders.goneNear(dirname(path));
    const parts = gone === null ? [] : partsBelow(gone, path);
    const cut = parts.findIndex((_, at) => this.#isHere(parts.slice(at)));
    return cut < 0 ? null : { path: parts.slice(cut).join('/'), is_doubtful: !path.split('/').some(holdsWorktrees) };
  }

  #isHere(parts: readonly string[]): boolean {
    return this.#folders.exists(join(this.place.worktree, ...parts));
  }
}
