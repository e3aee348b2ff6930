import { asName, asObject } from '@memscribe/adapter-kit';
import type { ArchiveFacts } from '@memscribe/core';
import { variantOf } from './fingerprint.ts';

/** What the CLI calls a chat that has no name yet. */
const UNNAMED = 'New Agent';

export const archive: ArchiveFacts = {
  standInRank: (variant) => [variantOf('transcript'), variantOf('text')].indexOf(variant) + 1,
  titles: {
    types: new Set(['composer', 'meta']),
    read({ value, meta }) {
      const text = asName(asObject(meta ?? value).name);
      return text === null || text === UNNAMED ? null : { text, isChosen: false };
    },
  },
  resumeCommand: (sessionId, variant) =>
    variant === variantOf('cli') ? ['cursor-agent', '--resume', sessionId] : null,
};
