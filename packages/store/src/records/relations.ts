// What other logs say about this one. It is an input to deriving it, like its hints.
import { type CaptureEvent, type Continues, type NodeOf, stableId } from '@memscribe/core';
import { asMetadata, type Entry } from './entries.ts';

export interface Relations {
  /**
   * The records with a lower number repeat an older session's history. `next` is the print of the first copy key after
   * them. It is an anchor, since the store may not yet have all of the original.
   */
  copy?: { below: number; continues: Continues; next?: number };
  /** Subagents that are told of here, and have logs of their own. */
  guests?: string[];
  /** The nodes of the session's earlier logs that were undone by the rewind which opens this one. */
  undone?: string[];
}

export const COPIED_HISTORY = 'copied_history';

/** The entry as it counts: what another log holds is only `metadata` here. */
export function counted(entry: Entry, { copy, guests }: Relations): Entry {
  const isGuest = guests?.includes(entry.session) ?? false;
  if (!isGuest && !(copy && entry.record.number < copy.below)) return entry;
  const starts = isGuest ? [] : entry.events.filter((event) => event.kind === 'session_start');
  const main = entry.events.find((event) => event.kind !== 'session_start') ?? (entry.events[0] as CaptureEvent);
  const stub = asMetadata(main, main.kind === 'metadata' ? main.type : COPIED_HISTORY);
  const continued = starts.map((start) => ({ ...start, continues: copy?.continues ?? null }));
  // A guest's own log has the same ids in the same session.
  return { ...entry, events: [...continued, isGuest ? stub : { ...stub, event_id: main.event_id }] };
}

/** Its id comes from its target, which can be retracted only once for each reason. */
export function retractionOf(
  { source, session_id, event_id, timestamp }: CaptureEvent,
  target: string,
  reason: NodeOf<'retraction'>['reason'],
): NodeOf<'retraction'> {
  const id = stableId(source, session_id, event_id, 'retraction', target);
  const at = reason === 'vanish' ? null : timestamp;
  return {
    node: 'retraction',
    id,
    source,
    session_id,
    fact_status: 'observed',
    timestamp: at,
    event_id,
    target,
    reason,
  };
}
