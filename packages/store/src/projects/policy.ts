import { hash } from 'node:crypto';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { stableId } from '@memscribe/core';
import { isWithin, nameOf, type Place, placeOf, realPathOf } from './places.ts';

/** Each entry is a folder, with all below it, or a project's name or the start of one: `github.com/acme`. */
export interface ProjectLists {
  /** What is never stored. The end of a name will do too: `shop`. */
  exclude?: readonly string[] | undefined;
  /** All that a shared store gets. */
  share?: readonly string[] | undefined;
}

export type SessionPlace = Place & { cwd: string };

export class Policy {
  /** Changes with the lists, so that what was refused is looked at again. */
  readonly digest: string;
  /** By the digest of each entry. */
  readonly #exclude: ReadonlyMap<string, string[]>;
  readonly #share: readonly string[] | null;

  /** A session's place is known only as `redact` leaves it. */
  constructor({ exclude = [], share = [] }: ProjectLists, isShared: boolean, redact = (text: string): string => text) {
    const spellings = (entry: string): string[] => aliasesOf(entry).flatMap((alias) => [alias, redact(alias)]);
    this.#exclude = new Map(exclude.map((entry) => [stableId(entry), [...new Set(spellings(entry))]]));
    this.#share = isShared ? share : null;
    this.digest = exclude.length > 0 || isShared ? stableId(JSON.stringify([exclude, this.#share])) : '';
  }

  /** `null` stands for a log that does not say where it ran. */
  admits(place: SessionPlace | null): boolean {
    return this.reasonAgainst(place) === null;
  }

  /** Which of `reasons` keeps the place out. */
  reasonAgainst(place: SessionPlace | null): string | null {
    const places = place ? [place, { ...place, cwd: realPathOf(place.cwd) }] : [];
    const isIn = (entry: string): boolean => places.some((each) => covers(entry, each));
    const endsName = (entry: string): boolean =>
      place !== null && !folderOf(entry) && `/${place.project.toLowerCase()}`.endsWith(`/${plainName(entry)}`);
    for (const [reason, entries] of this.#exclude) if (entries.some(isIn) || entries.some(endsName)) return reason;
    return this.#share === null || this.#share.some(isIn) ? null : this.digest;
  }

  /** For a log that names no folder. Cursor keeps it under the folder's path with dashes, and Gemini under its hash. */
  reasonAgainstFile(path: string): string | null {
    const dashed = (text: string): string => `${text.replace(/[^a-z\d]+/gi, '-')}-`.replace(/^-/, '').toLowerCase();
    const names = dirname(path).split(/[\\/]/);
    const isNamed = (folder: string): boolean =>
      names.includes(hash('sha256', folder)) || names.some((name) => dashed(name).startsWith(dashed(folder)));
    for (const [reason, entries] of this.#exclude)
      if (entries.some((entry) => isAbsolute(entry) && isNamed(entry))) return reason;
    return null;
  }

  /** A digest of each entry of `exclude`, and one for all that is not shared. */
  get reasons(): string[] {
    return [...this.#exclude.keys(), this.digest];
  }
}

/** The folder of a repository stands for its other clones too. */
function aliasesOf(entry: string): string[] {
  const folder = folderOf(entry);
  if (folder === null) return [entry];
  const { repository, project } = placeOf(folder);
  return [folder, realPathOf(folder), ...(repository === realPathOf(folder) ? [project] : [])];
}

export function covers(entry: string, { cwd, repository, project }: SessionPlace): boolean {
  const folder = folderOf(entry);
  if (folder === null) return !isAbsolute(project) && isWithin(project.toLowerCase(), plainName(entry));
  return [folder, realPathOf(folder)].some((each) => isWithin(cwd, each) || isWithin(repository, each));
}

/** No shell has read a path in a config file, or one after `--db=`. */
export const withHome = (path: string): string => (/^~(?:$|[\\/])/.test(path) ? join(homedir(), path.slice(1)) : path);

const folderOf = (entry: string): string | null => (isAbsolute(withHome(entry)) ? resolve(withHome(entry)) : null);
const plainName = (entry: string): string => nameOf(entry) ?? entry.toLowerCase().replace(/(?:\.git)?\/?$/, '');
