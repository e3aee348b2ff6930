import { asName } from '@memscribe/adapter-kit';
import type { ArchiveFacts } from '@memscribe/core';
import { TRANSCRIPT } from './fingerprint.ts';

export const archive: ArchiveFacts = {
  standInRank: (variant) => Number(variant === TRANSCRIPT),
  titles: {
    types: new Set(['session']),
    read({ customTitle }) {
      const text = asName(customTitle);
      return text === null ? null : { text, isChosen: false };
    },
  },
};
