// What a rescan would take out. It is told from the redacted text alone, so that it can be shown.

export interface LabelMatches {
  label: string;
  matches: number;
  sessions: number;
  /** The words around a few of them, as they would be stored. */
  examples: { session_id: string; context: string }[];
}

interface Tally {
  matches: number;
  sessions: Set<string>;
  /** The session of each context. */
  examples: Map<string, string>;
}

const MARKER = /\[REDACTED:([a-z\d-]{1,30})\]/g;
const MOST_EXAMPLES = 3;
const CONTEXT_CHARACTERS = 40;

export class Matches {
  readonly #tallies: Map<string, Tally> = new Map();

  /** Counts the markers that `after` has more than `before`. */
  add(session: string, before: string, after: string): void {
    let sameUpTo = 0;
    while (sameUpTo < after.length && before[sameUpTo] === after[sameUpTo]) sameUpTo++;
    const earlier = markersIn(before);
    for (const [label, markers] of markersIn(after)) {
      const matches = markers.length - (earlier.get(label)?.length ?? 0);
      const example = markers.find(([, end]) => end > sameUpTo);
      if (matches <= 0 || !example) continue;
      const examples = new Map([[contextOf(after, ...example), session]]);
      this.#join(label, { matches, sessions: new Set([session]), examples });
    }
  }

  addAll(other: Matches): void {
    for (const [label, tally] of other.#tallies) this.#join(label, tally);
  }

  byLabel(): LabelMatches[] {
    return Array.from(this.#tallies, ([label, { matches, sessions, examples }]) => ({
      ...{ label, matches, sessions: sessions.size },
      examples: Array.from(examples, ([context, session_id]) => ({ session_id, context })),
    })).sort((a, b) => (a.label < b.label ? -1 : 1));
  }

  #join(label: string, { matches, sessions, examples }: Tally): void {
    const tally = this.#tallies.get(label) ?? { matches: 0, sessions: new Set(), examples: new Map() };
    this.#tallies.set(label, tally);
    tally.matches += matches;
    for (const session of sessions) tally.sessions.add(session);
    for (const [context, session] of examples)
      if (tally.examples.size < MOST_EXAMPLES) tally.examples.set(context, session);
  }
}

function markersIn(text: string): Map<string, [start: number, end: number][]> {
  const byLabel = new Map<string, [number, number][]>();
  for (const { 0: marker, 1: label = '', index } of text.matchAll(MARKER)) {
    const markers = byLabel.get(label) ?? [];
    markers.push([index, index + marker.length]);
    byLabel.set(label, markers);
  }
  return byLabel;
}

/** Most records are JSON, so it ends where the string or its line does. */
function contextOf(text: string, start: number, end: number): string {
  const edge = /(?<!\\)"|\\n|\n/;
  const lead = text.slice(Math.max(0, start - CONTEXT_CHARACTERS), start).split(edge);
  const [tail] = text.slice(end, end + CONTEXT_CHARACTERS).split(edge);
  return `${lead.at(-1)}${text.slice(start, end)}${tail}`.replaceAll('\\"', '"').toWellFormed();
}
