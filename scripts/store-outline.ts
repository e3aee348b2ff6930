import type { CaptureItem } from '@memscribe/core';
import { findSessions, replay, type Store } from '@memscribe/store';

export const KEPT_STORES = 'test/stores';
/** The fixture whose session each kept store has forgotten. */
export const FORGOTTEN = 'claude_code/2.1.358/ban.jsonl';

/** A replay, cut down to what a better adapter should leave as it is. */
export function outlineOf(store: Store): Promise<string> {
  return store.engine.read(async (sql) => {
    const lines: string[] = [];
    for (const session of await findSessions(sql)) {
      const { source, session_id, project, parent_session_id, continues } = session;
      lines.push(`${source} ${session_id} in ${project}, parent ${parent_session_id}, continues ${continues}`);
      for await (const records of replay(sql, store, [session]))
        for (const { items, isVanished } of records)
          lines.push(...items.flatMap(lineOf).map((line) => `  ${isVanished ? 'vanished ' : ''}${line}`));
    }
    return `${lines.join('\n')}\n`;
  });
}

function lineOf(item: CaptureItem): string[] {
  if ('node' in item) return [`${item.node} ${item.id}`];
  if (item.kind === 'file_edit') return [`${item.kind} ${item.event_id} ${item.path}`];
  const isSaid = (item.kind === 'user_turn' && item.origin !== 'injected') || item.kind === 'assistant_turn';
  return isSaid ? [`${item.kind} ${item.event_id} ${JSON.stringify(item.text)}`] : [];
}
