import type { NodeOf } from '@memscribe/core';
import type { Store } from '@memscribe/store';
import type { StoredDecision } from '@memscribe/store/query/decisions';
import { shownText } from '@memscribe/store/query/shown';

/** A decision's node, redacted by today's rules, and where it was made. */
export interface QuotedDecision extends NodeOf<'decision'> {
  project: string | null;
  captured_by: string;
}

export function quote(store: Store, { node, session }: StoredDecision): QuotedDecision {
  return {
    ...shownDecision(store, node),
    project: shownText(store, session.project),
    captured_by: shownText(store, session.captured_by),
  };
}

export function shownDecision(store: Store, node: NodeOf<'decision'>): NodeOf<'decision'> {
  const considered_options = node.considered_options.map(({ text, chosen }) => ({
    text: shownText(store, text),
    chosen,
  }));
  return { ...node, epitome: shownText(store, node.epitome), considered_options };
}

export const timeOf = ({ node }: StoredDecision): number | null => Date.parse(node.timestamp ?? '') || null;

/** The undated come last. Those of one moment keep their order, reversed. */
export const newestFirst = (decisions: readonly StoredDecision[]): StoredDecision[] =>
  decisions.toReversed().sort((a, b) => (timeOf(b) ?? 0) - (timeOf(a) ?? 0));
