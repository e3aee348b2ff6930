import { asName, asObject } from '@memscribe/adapter-kit';
import type { ArchiveFacts } from '@memscribe/core';

/** What Zed calls a thread that has no title yet. */
const UNNAMED = 'New Thread';

export const archive: ArchiveFacts = {
  titles: {
    types: new Set(['thread']),
    read({ summary, data }) {
      const text = asName(summary) ?? asName(asObject(data).title);
      return text === null || text === UNNAMED ? null : { text, isChosen: false };
    },
  },
};
