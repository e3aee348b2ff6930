import { asName } from '@memscribe/adapter-kit';
import type { JsonObject, SessionFacts } from '@memscribe/core';
import { variantOf } from './fingerprint.ts';

/** A subagent's records carry the parent's `sessionId`, and early agent ids are too short to stand alone. */
export function sessionOf(record: JsonObject, agentId: string | null, parentCallId: string | null): SessionFacts {
  const sessionId = asName(record.sessionId);
  const version = asName(record.version);
  return {
    id: agentId === null ? sessionId : `agent-${agentId}@${sessionId ?? 'unknown'}`,
    variant: variantOf(version),
    tool_version: version,
    parent_session_id: agentId === null ? null : sessionId,
    parent_call_id: agentId === null ? null : parentCallId,
    continues: null,
  };
}
