import { AnchorIndex } from './anchor-index.ts';
import type { Candidate, Cue, Range, SecretRule } from './rule.ts';

/** Where a secret stands in a text. Of two that overlap, the lower rank gives the label. */
export interface Span {
  start: number;
  end: number;
  label: string;
  rank: number;
}

interface CompiledRule extends SecretRule {
  rank: number;
}

/** The rules that share an anchor and a cue. */
interface Trigger {
  cue: Cue | 'pattern' | undefined;
  rules: CompiledRule[];
}

/** A rule is not tried again inside a match, except in the last so many characters of one that was no secret. */
const RETRIED_CHARACTERS = 300;

/** Runs a table of rules over a text in one pass: a rule costs nothing until one of its anchors turns up. */
export class SecretFinder {
  readonly #index: AnchorIndex<Trigger>;

  /** `disguises` are signs that text may hold an anchor which cannot be seen as it stands. */
  constructor(rules: readonly SecretRule[], disguises: readonly string[]) {
    const triggers: [anchor: string, trigger: Trigger][] = disguises.map((sign) => [
      sign,
      { cue: undefined, rules: [] },
    ]);
    rules.forEach((rule, rank) => {
      const compiled = { ...rule, rank, pattern: new RegExp(rule.pattern, `${rule.pattern.flags}y`) };
      for (const anchor of rule.anchors) {
        const shared =
          typeof rule.cue === 'function' && triggers.find(([other, { cue }]) => other === anchor && cue === rule.cue);
        if (shared) shared[1].rules.push(compiled);
        else triggers.push([anchor, { cue: rule.cue, rules: [compiled] }]);
      }
    });
    this.#index = new AnchorIndex(triggers);
  }

  /**
   * The prefilter, for plain and JSON-escaped text alike. Gives a function that tells where, at or after a place,
   * a rule could fire; -1 for nowhere. The places asked for must not go back.
   */
  suspectsIn(text: string): (from: number) => number {
    const hits = this.#index.find(text);
    let index = 0;
    return (from) => {
      for (let hit = hits[index]; hit; hit = hits[++index])
        if (hit.at >= from && isCued(hit.owner, text, hit.at)) return hit.at;
      return -1;
    };
  }

  find(text: string): Span[] {
    const spans: Span[] = [];
    const resumeAt = new Map<number, number>();
    for (const { at, owner } of this.#index.find(text)) {
      if (typeof owner.cue === 'function' && !owner.cue(text, at)) continue;
      for (const rule of owner.rules) {
        const candidate = at >= (resumeAt.get(rule.rank) ?? 0) && candidateAt(rule, text, at);
        if (!candidate) continue;
        const label = labelOf(rule, candidate);
        resumeAt.set(rule.rank, candidate.end - (label === null ? RETRIED_CHARACTERS : 0));
        if (label === null) continue;
        for (const [start, end] of rangesOf(rule, candidate)) spans.push({ start, end, label, rank: rule.rank });
      }
    }
    return spans;
  }
}

function isCued({ cue, rules }: Trigger, text: string, at: number): boolean {
  if (cue !== 'pattern') return cue?.(text, at) ?? true;
  return rules.some(({ pattern }) => {
    pattern.lastIndex = at;
    return pattern.test(text);
  });
}

function candidateAt({ pattern }: SecretRule, text: string, start: number): Candidate | null {
  pattern.lastIndex = start;
  const match = pattern.exec(text);
  if (!match) return null;
  const groups = match.groups ?? {};
  return { value: groups.secret ?? match[0], groups, text, start, end: pattern.lastIndex };
}

function labelOf({ label, when }: SecretRule, candidate: Candidate): string | null {
  if (when && !when(candidate)) return null;
  return typeof label === 'string' ? label : label(candidate);
}

function rangesOf({ pieces }: SecretRule, candidate: Candidate): Range[] {
  return pieces?.(candidate) ?? [[candidate.end - candidate.value.length, candidate.end]];
}
