import { asName } from '@memscribe/adapter-kit';
import type { ArchiveFacts, CaptureEvent } from '@memscribe/core';
import { variantOf } from './fingerprint.ts';

/** A fork keeps each record's uuid. A resume in 1.0 makes new ones, and keeps only the ids that the model gave. */
function copyKey(event: CaptureEvent): string | null {
  if (event.variant !== RENUMBERING) return event.event_id.includes('#') ? null : event.event_id;
  if (event.kind === 'usage') return event.response_id;
  return (event.kind === 'tool_call' || event.kind === 'tool_result') && event.call_id !== null
    ? `${event.kind} ${event.call_id}`
    : null;
}

const RENUMBERING = variantOf('1.0');

export const archive: ArchiveFacts = {
  copyKey,
  originOf: (record) => asName(record.session_id),
  titles: {
    types: new Set(['custom-title', 'ai-title']),
    read({ customTitle, aiTitle }) {
      const text = asName(customTitle) ?? asName(aiTitle);
      return text === null ? null : { text, isChosen: text === customTitle };
    },
  },
  resumeCommand: (sessionId) => ['claude', '--resume', sessionId],
};
