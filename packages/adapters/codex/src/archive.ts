import { asCount, asName, asObject } from '@memscribe/adapter-kit';
import type { ArchiveFacts } from '@memscribe/core';

export const archive: ArchiveFacts = {
  ordinalOf: (record) => asCount(record.ordinal),
  titles: {
    types: new Set(['event_msg/thread_name_updated']),
    read({ payload }) {
      const text = asName(asObject(payload).thread_name);
      return text === null ? null : { text, isChosen: false };
    },
  },
  resumeCommand: (sessionId) => ['codex', 'resume', sessionId],
};
