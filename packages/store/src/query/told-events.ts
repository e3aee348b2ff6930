// A family's events, numbered as `findRewound` numbers them, for a reader that goes over them more than once.
import { type CaptureEvent, isJsonObject, tryParseJson } from '@memscribe/core';
import type { Sql } from '../engines/engine.ts';
import { adapterOf, type Store } from '../open-store.ts';
import { keyOf } from '../records/digests.ts';
import type { Family } from './listing.ts';
import { replay } from './replay.ts';

export interface ToldEvent {
  event: CaptureEvent;
  /** Its session's id, as the tables have it. */
  session: string;
  position: number;
  isVanished: boolean;
  /** Its record's place in the tool's own count, where that was asked for. */
  ordinal: number | null;
}

export async function* toldEvents(
  sql: Sql,
  store: Store,
  family: Family,
  withOrdinals = false,
): AsyncGenerator<ToldEvent[]> {
  const ordinalOf = withOrdinals ? adapterOf(store, family[0].source).archive?.ordinalOf : undefined;
  let position = 0;
  for await (const records of replay(sql, store, family, { emit: 'events', raw: ordinalOf !== undefined })) {
    yield records.flatMap(({ items, isVanished }) => {
      const events = items as CaptureEvent[];
      const record = ordinalOf && tryParseJson(events[0]?.raw ?? '');
      const ordinal = ordinalOf && isJsonObject(record) ? ordinalOf(record) : null;
      return events.map((event) => ({
        event,
        session: keyOf(event.session_id),
        position: position++,
        isVanished,
        ordinal,
      }));
    });
  }
}
