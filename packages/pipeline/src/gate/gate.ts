import type { Marker, Option } from '@memscribe/core';

/** A sentence that settles something. */
export interface Decision {
  rule_id: string;
  epitome: string;
  considered_options: Option[];
  is_ban: boolean;
}

export interface Verdict {
  markers: Marker[];
  decisions: Decision[];
}

const MARKERS = [
  { id: 'contrast', category: 'choice', pattern: /\b(?:instead of|rather than)\b/gi },
  { id: 'lets-use', category: 'choice', pattern: /\b(?:let's|we'll|we will) (?:use|go with)\b/gi },
  { id: 'never', category: 'ban', pattern: /\bnever\b/gi },
];

const DECISIONS = [
  {
    id: 'use-instead',
    isBan: false,
    pattern: /^(?:let's )?use (?<chosen>\S+) (?:instead of|rather than) (?<rejected>\w+)/i,
  },
  { id: 'go-with', isBan: false, pattern: /^(?:let's|we'll|we will) (?:go with|use) (?<chosen>\w+)/i },
  { id: 'never', isBan: true, pattern: /^never (?:add|use) (?<rejected>\w+)/i },
];

/** What a person's own words commit to. */
export function gate(text: string): Verdict {
  const markers = MARKERS.flatMap(({ id, category, pattern }) =>
    Array.from(text.matchAll(pattern), (match) => ({
      rule_id: id,
      category,
      matched_text: match[0],
      offset: match.index,
    })),
  ).sort((a, b) => a.offset - b.offset);
  const decisions = text.split(/(?<=[.!?])\s+|\n/).flatMap((epitome) => {
    const rule = DECISIONS.find(({ pattern }) => pattern.test(epitome));
    if (!rule || epitome.endsWith('?')) return [];
    const groups = Object.entries(rule.pattern.exec(epitome)?.groups ?? {});
    const considered_options = groups.map(([role, text]) => ({ text, chosen: role === 'chosen' }));
    return [{ rule_id: rule.id, epitome, considered_options, is_ban: rule.isBan }];
  });
  return { markers, decisions };
}
