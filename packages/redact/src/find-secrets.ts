import { AnchorIndex } from './anchor-index.ts';
import type { Candidate, Range, SecretRule } from './rule.ts';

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

/** A rule is not tried again inside a match, except in the last so many characters of one that was no secret. */
const RETRIED_CHARACTERS = 300;

/** Runs a table of rules over a text in one pass: a rule costs nothing until one of its anchors turns up. */
export class SecretFinder {
  readonly anchors: AnchorIndex<CompiledRule>;

  constructor(rules: readonly SecretRule[], otherAnchors: readonly string[]) {
    const entries = rules.flatMap((rule, rank) => {
      const compiled = { ...rule, rank, pattern: new RegExp(rule.pattern, `${rule.pattern.flags}y`) };
      return rule.anchors.map((anchor): [string, CompiledRule | null] => [anchor, compiled]);
    });
    this.anchors = new AnchorIndex([...entries, ...otherAnchors.map((anchor): [string, null] => [anchor, null])]);
  }

  find(text: string): Span[] {
    const spans: Span[] = [];
    const resumeAt: number[] = [];
    for (let at = this.anchors.next(text, 0); at >= 0; at = this.anchors.next(text, at + 1)) {
      for (const rule of this.anchors.ownersAt(text, at)) {
        const candidate = at >= (resumeAt[rule.rank] ?? 0) && candidateAt(rule, text, at);
        if (!candidate) continue;
        const label = labelOf(rule, candidate);
        resumeAt[rule.rank] = candidate.end - (label === null ? RETRIED_CHARACTERS : 0);
        if (label === null) continue;
        for (const [start, end] of rangesOf(rule, candidate)) spans.push({ start, end, label, rank: rule.rank });
      }
    }
    return spans;
  }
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
