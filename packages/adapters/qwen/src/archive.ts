import { asName, asObject } from '@memscribe/adapter-kit';
import type { ArchiveFacts } from '@memscribe/core';

export const archive: ArchiveFacts = {
  titles: {
    types: new Set(['system/custom_title']),
    read({ systemPayload }) {
      const { customTitle, titleSource } = asObject(systemPayload);
      const text = asName(customTitle);
      return text === null ? null : { text, isChosen: titleSource !== 'auto' };
    },
  },
  resumeCommand: (sessionId) => ['qwen', '--resume', sessionId],
};
