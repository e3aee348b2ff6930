import { asName } from '@memscribe/adapter-kit';
import type { ArchiveFacts, CaptureEvent } from '@memscribe/core';

/** A fork keeps each entry's id and time. An id has only eight digits, and version 1 has none. */
function copyKey(event: CaptureEvent): string | null {
  if (event.timestamp === null) return null;
  if (!event.event_id.includes('#')) return `${event.timestamp} ${event.event_id}`;
  const isSaid = event.variant === WITHOUT_IDS && (event.kind === 'user_turn' || event.kind === 'assistant_turn');
  return isSaid ? `${event.timestamp} ${event.text.slice(0, 100)}` : null;
}

const WITHOUT_IDS = 'pi/1';

export const archive: ArchiveFacts = {
  copyKey,
  titles: {
    types: new Set(['session_info']),
    read({ name }) {
      const text = asName(name);
      return text === null ? null : { text, isChosen: true };
    },
  },
  resumeCommand: (sessionId) => ['pi', '--session', sessionId],
};
