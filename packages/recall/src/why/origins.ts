// The story of each edit that a line is credited to.
import type { Store } from '@memscribe/store';
import { dismissedIds } from '@memscribe/store/query/dismissals';
import { causesOf } from '@memscribe/store/query/edit-causes';
import { Remarks } from '@memscribe/store/query/edit-remarks';
import type { Sql } from '@memscribe/store/query/edits';
import type { Origin } from './answer.ts';
import type { Credit } from './attribute.ts';

/** Each line repeats them, and a prompt may hold a whole pasted log. */
const MOST_CHARACTERS = 2000;

const shortened = (text: string | null): string | null =>
  text !== null && text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS).toWellFormed()}…` : text;

/** By line number. */
export async function originsOf(
  sql: Sql,
  store: Store,
  credits: ReadonlyMap<number, Credit>,
): Promise<Map<number, Origin>> {
  const edits = new Map(Array.from(credits.values(), ({ edit }) => [edit.id, edit]));
  const dismissed = edits.size > 0 ? await dismissedIds(sql) : new Set();
  const stories = new Map<string, Omit<Origin, 'match'>>();
  let [remarks, log] = [new Remarks(sql, store), 0];
  for (const edit of await causesOf(
    sql,
    store,
    [...edits.values()].sort((a, b) => a.log - b.log),
  )) {
    // So that only one log's batches are open at a time.
    if (edit.log !== log) [remarks, log] = [new Remarks(sql, store), edit.log];
    const { source, session_id, parent_session_id, event_id, timestamp, path, status, retracted } = edit;
    const { said, model } = await remarks.on(edit);
    stories.set(edit.id, {
      ...{
        source,
        session_id,
        parent_session_id,
        model,
        episode_id: edit.id,
        event_id,
        timestamp,
        path,
        status,
        retracted,
      },
      ...{ prompt: shortened(edit.prompt), parent_prompt: shortened(edit.parent_prompt), said: shortened(said) },
      decisions: edit.decisions.filter(({ id }) => !dismissed.has(id)),
    });
  }
  return new Map(
    Array.from(credits, ([line, { edit, match }]) => [line, { ...(stories.get(edit.id) as Origin), match }]),
  );
}
