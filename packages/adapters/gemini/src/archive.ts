import { asName, asObject } from '@memscribe/adapter-kit';
import type { ArchiveFacts } from '@memscribe/core';

export const archive: ArchiveFacts = {
  titles: {
    // A `$set` of several fields has the type of its first.
    types: new Set(['header', '$set.summary', '$set.lastUpdated', '$set.memoryScratchpad']),
    read({ $set, summary }) {
      const text = asName(asObject($set).summary ?? summary);
      return text === null ? null : { text, isChosen: false };
    },
  },
  resumeCommand: (sessionId) => ['gemini', '--resume', sessionId],
};
