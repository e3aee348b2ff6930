import { AnchorIndex } from './anchor-index.ts';
import type { Candidate, Cue, Range, SecretRule } from './rule.ts';

/** Where a secret stands in a text. Of two that overlap, the lower rank gives the label. */
export interface Span {
  start: number;
  end: number;
  label: string;
  rank: number;
}

interface RankedRule {
  rule: SecretRule;
  rank: number;
  /** Its pattern, held to one place. Most are never needed, so each is made on first use. */
  sticky: RegExp | undefined;
}

/** The rules that share an anchor and a cue. */
interface Trigger {
  cue: Cue | 'pattern' | undefined;
  rules: RankedRule[];
}

/** A rule is not tried again inside a match, except in the last so many characters of one that was no secret. */
const RETRIED_CHARACTERS = 300;

/** Runs a table of rules over a text in one pass: a rule costs nothing until one of its anchors turns up. */
export class SecretFinder {
  readonly #index: AnchorIndex<Trigger>;

  /** `disguises` are signs that text may hold a secret whose anchor cannot be seen as it stands. */
  constructor(rules: readonly SecretRule[], disguises: readonly string[]) {
    const triggers: [anchor: string, trigger: Trigger][] = disguises.map((sign) => [
      sign,
      { cue: undefined, rules: [] },
    ]);
    const cued = new Map<string, Trigger>();
    rules.forEach((rule, rank) => {
      const ranked = { rule, rank, sticky: undefined };
      for (const anchor of rule.anchors) {
        const shared = cued.get(anchor);
        if (typeof rule.cue === 'function' && shared?.cue === rule.cue) shared.rules.push(ranked);
        else {
          const trigger = { cue: rule.cue, rules: [ranked] };
          triggers.push([anchor, trigger]);
          cued.set(anchor, trigger);
        }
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
      for (const ranked of owner.rules) {
        const { rule, rank } = ranked;
        const candidate = at >= (resumeAt.get(rank) ?? 0) && candidateAt(patternAt(ranked, at), text, at);
        if (!candidate) continue;
        const label = labelOf(rule, candidate);
        resumeAt.set(rank, candidate.end - (label === null ? RETRIED_CHARACTERS : 0));
        if (label === null) continue;
        for (const [start, end] of rangesOf(rule, candidate)) spans.push({ start, end, label, rank });
      }
    }
    return spans;
  }
}

function isCued({ cue, rules }: Trigger, text: string, at: number): boolean {
  if (cue !== 'pattern') return cue?.(text, at) ?? true;
  return rules.some((ranked) => patternAt(ranked, at).test(text));
}

function patternAt(ranked: RankedRule, at: number): RegExp {
  ranked.sticky ??= new RegExp(ranked.rule.pattern, `${ranked.rule.pattern.flags}y`);
  ranked.sticky.lastIndex = at;
  return ranked.sticky;
}

function candidateAt(pattern: RegExp, text: string, start: number): Candidate | null {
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
