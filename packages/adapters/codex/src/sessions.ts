import { asCount, asName, asObject } from '@memscribe/adapter-kit';
import type { Continues, JsonObject, SessionFacts } from '@memscribe/core';
import { variantOf } from './fingerprint.ts';

/** A subagent's `session_id` is that of the root thread, so `id` names the session. */
export function sessionOf(record: JsonObject, header: JsonObject): SessionFacts {
  const spawn = asObject(asObject(asObject(header.source).subagent).thread_spawn);
  return {
    id: asName(header.id),
    variant: variantOf(record),
    tool_version: asName(header.cli_version),
    parent_session_id: asName(spawn.parent_thread_id) ?? asName(header.parent_thread_id),
    parent_call_id: null,
    continues: continuesOf(header),
  };
}

/** A paginated rewind has no event. The thread goes on in a new file, from a point in an earlier one of its own. */
export function isRewindHeader(header: JsonObject): boolean {
  const base = asObject(header.history_base);
  if (base.thread_id === undefined) return false;
  const forkedAt = header.forked_from_ordinal_exclusive ?? base.end_ordinal_exclusive;
  return (
    asName(header.forked_from_id) === null || base.thread_id === header.id || forkedAt !== base.end_ordinal_exclusive
  );
}

function continuesOf(header: JsonObject): Continues | null {
  const sessionId = asName(isRewindHeader(header) ? header.id : header.forked_from_id);
  if (sessionId === null) return null;
  const base = asObject(header.history_base);
  // After a second rewind `thread_id` holds the id of the previous file, and not of the thread.
  return {
    session_id: sessionId,
    event_id: null,
    log_id: asName(base.thread_id),
    ordinal: asCount(base.end_ordinal_exclusive),
  };
}
