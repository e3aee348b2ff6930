import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { stableId } from '@memscribe/core';
import { nameOf, type Place } from './places.ts';

/** Each entry is a folder, with all below it, or a project's name or the start of one: `github.com/acme`. */
export interface ProjectLists {
  /** What is never stored. */
  exclude?: readonly string[] | undefined;
  /** All that a shared store gets. */
  share?: readonly string[] | undefined;
}

export type SessionPlace = Place & { cwd: string };

export class Policy {
  /** Changes with the lists, so that what was refused is looked at again. */
  readonly digest: string;
  readonly #exclude: readonly string[];
  readonly #share: readonly string[] | null;

  constructor({ exclude = [], share = [] }: ProjectLists, isShared: boolean) {
    this.#exclude = exclude;
    this.#share = isShared ? share : null;
    this.digest = exclude.length > 0 || isShared ? stableId(JSON.stringify([exclude, this.#share])) : '';
  }

  /** `null` stands for a log that does not say where it ran. */
  admits(place: SessionPlace | null): boolean {
    const isIn = (entries: readonly string[]): boolean =>
      place !== null && entries.some((entry) => covers(entry, place));
    return !isIn(this.#exclude) && (this.#share === null || isIn(this.#share));
  }
}

export function covers(entry: string, { cwd, repository, project }: SessionPlace): boolean {
  const folder = /^~(?:$|[\\/])/.test(entry) ? join(homedir(), entry.slice(1)) : entry;
  if (isAbsolute(folder)) return isWithin(cwd, folder) || isWithin(repository, folder);
  return isWithin(project, nameOf(entry) ?? entry.toLowerCase());
}

function isWithin(path: string, folder: string): boolean {
  const ended = (text: string): string => `${text.normalize().replaceAll('\\', '/')}/`.replace(/\/\/$/, '/');
  return ended(path).startsWith(ended(folder));
}
