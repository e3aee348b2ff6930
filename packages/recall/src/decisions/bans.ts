// What an agent is shown unasked.
import { findSessions, isShared, type Store } from '@memscribe/store';
import { decisionsIn, ofProjectAt } from '@memscribe/store/query/decisions';
import { dismissedIds } from '@memscribe/store/query/dismissals';
import { newestFirst, type QuotedDecision, quote } from './quote.ts';
import { findSupersessions } from './supersede.ts';

/** Its log lies in the repository, so whoever can commit there can put words in it. */
const LOGS_IN_THE_REPOSITORY = 'aider';

/** The person's own bans in the project of `folder` that still stand, newest first, and each wording once. */
export function standingBans(store: Store, folder: string): Promise<QuotedDecision[]> {
  return store.engine.read(async (sql) => {
    const sessions = ofProjectAt(store, folder, await findSessions(sql));
    const dismissed = await dismissedIds(sql);
    const all = await decisionsIn(
      sql,
      sessions.filter(({ source }) => source !== LOGS_IN_THE_REPOSITORY),
    );
    const superseded = findSupersessions(all.filter(({ node }) => !dismissed.has(node.id)));
    const said = new Set<string>();
    return newestFirst(all).flatMap((decision) => {
      const { node, session, retraction } = decision;
      const isOwn = !isShared(store.options.location) || session.captured_by === store.capturedBy;
      const wording = node.epitome.toLowerCase();
      if (!node.is_ban || !isOwn || retraction || said.has(wording)) return [];
      // Nor does an older saying of it take the place of one that was dismissed.
      said.add(wording);
      return dismissed.has(node.id) || superseded.has(decision) ? [] : [quote(store, decision)];
    });
  });
}
