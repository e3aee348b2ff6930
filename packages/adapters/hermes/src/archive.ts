import { asName } from '@memscribe/adapter-kit';
import type { ArchiveFacts } from '@memscribe/core';

export const archive: ArchiveFacts = {
  titles: {
    types: new Set(['session']),
    read({ title }) {
      const text = asName(title);
      return text === null ? null : { text, isChosen: false };
    },
  },
  resumeCommand: (sessionId) => ['hermes', '--resume', sessionId],
};
