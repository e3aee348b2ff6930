// A legacy fork and a subagent begin with a copy of the parent's history, stamped with the time of the copy.
import { asCount, asName, asTimestamp } from '@memscribe/adapter-kit';
import type { JsonObject } from '@memscribe/core';
import { headerOf, payloadOf } from './envelope.ts';

export interface CopiedHistory {
  /** `possible` until the record after the header shows whether there is a copy. */
  phase: 'possible' | 'inside' | 'over';
  threadId: string | null;
  /** Paginated files say where the thread's own records start. */
  ownStartOrdinal: number | null;
  hasTimedTurnIds: boolean;
  lastTime: number | null;
}

/** The copy is written in one burst. Where nothing else marks its end, a pause does. */
const LONGEST_PAUSE_MS = 1000;
/** A version 7 UUID begins with its time, so such prefixes sort by age. */
const TIMED_ID = /^[0-9a-f]{8}-[0-9a-f]{4}(?=-7)/;

export function copiedHistoryOf(header: JsonObject): CopiedHistory {
  const ownStartOrdinal = asCount(header.subagent_history_start_ordinal);
  return { phase: 'possible', threadId: asName(header.id), ownStartOrdinal, hasTimedTurnIds: false, lastTime: null };
}

/** Moves `copied` on to `record`, which follows the thread's header. */
export function trackCopiedHistory(copied: CopiedHistory, record: JsonObject): void {
  if (copied.phase === 'over') return;
  const ordinal = asCount(record.ordinal);
  if (copied.ownStartOrdinal !== null && ordinal !== null) {
    copied.phase = ordinal < copied.ownStartOrdinal ? 'inside' : 'over';
  } else if (copied.phase === 'possible') {
    const header = headerOf(record);
    copied.phase = header !== null && header.id !== copied.threadId ? 'inside' : 'over';
  } else if (startsOwnHistory(copied, record)) {
    copied.phase = 'over';
  }
  copied.lastTime = timeOf(record) ?? copied.lastTime;
}

/** Copied turns keep their ids, so the first turn that is younger than the thread is its own. */
function startsOwnHistory(copied: CopiedHistory, record: JsonObject): boolean {
  const { type, turn_id: turnId } = payloadOf(record);
  const turnBirth = type === 'task_started' ? birthOf(asName(turnId)) : undefined;
  const threadBirth = birthOf(copied.threadId);
  if (turnBirth && threadBirth) {
    copied.hasTimedTurnIds = true;
    return turnBirth >= threadBirth;
  }
  const time = timeOf(record);
  return !copied.hasTimedTurnIds && time !== null && time - (copied.lastTime ?? time) > LONGEST_PAUSE_MS;
}

const birthOf = (id: string | null): string | undefined => TIMED_ID.exec(id ?? '')?.[0];
const timeOf = (record: JsonObject): number | null => Date.parse(asTimestamp(record.timestamp) ?? '') || null;
