import type { Adapter } from '@memscribe/core';
import type { Entry } from '../records/entries.ts';
import type { SessionRows } from './session-rows.ts';

/**
 * What a copy of this entry would share with it. A subagent that is only a guest in the log gives none, or its own
 * log would pass for a copy.
 */
export function copyKeysOf(entry: Entry, adapter: Adapter, mainSession: string, sessions: SessionRows): string[] {
  const copyKey = adapter.archive?.copyKey;
  if (!copyKey || (entry.session !== mainSession && sessions.get(entry.session)?.parent_session_id)) return [];
  return entry.events.map(copyKey).filter((key) => key !== null);
}
