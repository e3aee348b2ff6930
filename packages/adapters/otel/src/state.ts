import { asName } from '@memscribe/adapter-kit';
import type { Hints, JsonObject, ReadContext } from '@memscribe/core';

/** Nothing else is remembered, so a record says the same in whichever batch it comes. */
export interface OtelState {
  /** For the spans that name no conversation: that of their trace's root. */
  sessionOfTrace: Map<string, string>;
  /** In a log that the receiver has put together: the session of the records that name none. */
  hintedSession: string | null;
}

export type Context = ReadContext<OtelState>;

export function createState(_opening: JsonObject, { session_id }: Hints): OtelState {
  return { sessionOfTrace: new Map(), hintedSession: asName(session_id) };
}
