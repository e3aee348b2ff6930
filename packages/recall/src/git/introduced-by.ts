import { type Blame, blameAt, type Change, type LineRange } from './blame.ts';
import { CarriedText, type Wording, wordingAt } from './carried-text.ts';
import { type Hunk, patchesOf, uncommittedHunks } from './patches.ts';
import type { Repository } from './repository.ts';

export interface Introductions {
  /** By line number. A line whose text no commit has is not in it. */
  introduced: Map<number, Change>;
  /** The whole message, not redacted, of each last and each introducing commit, by sha. */
  messages: Map<string, string>;
}

/** A line on its way back through history. `at` is null in the working file. */
interface Trail {
  line: number;
  at: Change | null;
  wording?: Wording;
}

/** The trails that lead into one file as it was at one revision, each with its line there. */
interface Step {
  revision: string;
  path: string;
  trails: [Trail, number][];
}

const MOST_ROUNDS = 8;
const MOST_BLAMES = 64;
const AT_ONCE = 4;
const MOST_RANGES = 200;

/**
 * Goes back from each line's last change for as long as that only reformatted or moved its text. It takes one process
 * where none did. Each round more takes another, and a blame for each file that the text came from.
 */
export async function introducedBy(repository: Repository, blamed: Blame): Promise<Introductions> {
  const found: Introductions = { introduced: new Map(), messages: new Map() };
  const hunksBySha = new Map<string | undefined, Hunk[]>();
  const carried = new CarriedText();
  let trails: Trail[] = blamed.problem === null ? blamed.lines.map(({ line, last }) => ({ line, at: last })) : [];
  for (let round = 1, blames = 0; trails.length > 0; round++) {
    const unread = trails.flatMap(({ at }) => (at && !hunksBySha.has(at.commit.sha) ? at : []));
    const [shas, paths] = [new Set(unread.map(({ commit }) => commit.sha)), new Set(unread.map(({ path }) => path))];
    const [patches, uncommitted] = await Promise.all([
      patchesOf(repository, [...shas], [...paths]),
      trails.some(({ at }) => !at) ? uncommittedHunks(repository) : [],
    ]);
    hunksBySha.set(undefined, uncommitted);
    for (const [sha, { message, hunks }] of patches) {
      found.messages.set(sha, message);
      hunksBySha.set(sha, hunks);
    }

    const steps = new Map<string, Step>();
    for (const trail of trails) {
      if (trail.at) found.introduced.set(trail.line, trail.at);
      const sha = trail.at?.commit.sha;
      const source = round < MOST_ROUNDS && sourceOf(trail, hunksBySha.get(sha) ?? [], blamed, carried);
      if (!source) continue;
      const revision = sha ? `${sha}^` : 'HEAD';
      const step = steps.get(`${revision}:${source.path}`) ?? { revision, path: source.path, trails: [] };
      steps.set(`${revision}:${source.path}`, step);
      step.trails.push([trail, source.line]);
    }
    const taken = [...steps.values()].sort((a, b) => b.trails.length - a.trails.length).slice(0, MOST_BLAMES - blames);
    blames += taken.length;
    trails = [];
    for (let from = 0; from < taken.length; from += AT_ONCE) {
      const followed = await Promise.all(taken.slice(from, from + AT_ONCE).map((step) => follow(repository, step)));
      trails = trails.concat(...followed);
    }
  }
  return found;
}

function sourceOf(
  trail: Trail,
  hunks: Hunk[],
  blamed: Blame,
  carried: CarriedText,
): { path: string; line: number } | null {
  if (hunks.length === 0) return null;
  const { path, line } = trail.at ?? { path: blamed.path, line: trail.line };
  const own = hunks.find((hunk) => line >= hunk.start && line < hunk.start + hunk.added.length && hunk.path === path);
  // The lines around it may have changed since, so they are taken from the commit where it shows them.
  trail.wording ??= own ? wordingAt(own.added, line - own.start) : wordingAt(blamed.file, trail.line - 1);
  return carried.sourceOf(trail.wording, own, hunks);
}

async function follow(repository: Repository, { revision, path, trails }: Step): Promise<Trail[]> {
  const lines = new Set(trails.map(([, line]) => line));
  const ranges: LineRange[] = lines.size > MOST_RANGES ? [] : [...lines].map((line) => ({ from: line, to: line }));
  const { changes } = await blameAt(repository, revision, path, ranges);
  return trails.flatMap(([trail, line]) => {
    const at = changes.get(line);
    return at ? { ...trail, at } : [];
  });
}
