import type { NodeOf } from '@memscribe/core';
import type { Store } from '@memscribe/store';
import { decisionNamedBy } from '@memscribe/store/query/decisions';
import { dismiss } from '@memscribe/store/query/dismissals';
import { shownDecision } from './quote.ts';

/** Hides the decisions whose ids begin so, and gives them. If one of the starts names none or several, none is hidden. */
export function dismissDecisions(store: Store, prefixes: readonly string[]): Promise<NodeOf<'decision'>[]> {
  return store.engine.write(async (sql) => {
    const dismissed: NodeOf<'decision'>[] = [];
    for (const prefix of prefixes) {
      const decision = await decisionNamedBy(sql, prefix);
      await dismiss(sql, decision);
      dismissed.push(shownDecision(store, decision));
    }
    return dismissed;
  });
}
