import { asName, asObject } from '@memscribe/adapter-kit';
import type { ArchiveFacts } from '@memscribe/core';

/** `New session - 2026-03-02T09:00:00.000Z`, until the model has made a title. */
const UNNAMED = /^(?:New|Child) session - \d{4}-\d\d-\d\dT/;

export const archive: ArchiveFacts = {
  // A fork in 1.x gives its copies new ids, and keeps their times.
  copyKey: (event) =>
    event.kind === 'user_turn' || (event.kind === 'metadata' && event.type === 'copied_history')
      ? event.timestamp
      : null,
  marksCopies: true,
  titles: {
    types: new Set(['session']),
    read({ title, info }) {
      const text = asName(title ?? asObject(info).title);
      return text === null || UNNAMED.test(text) ? null : { text, isChosen: false };
    },
  },
  resumeCommand: (sessionId) => ['opencode', '--session', sessionId],
};
