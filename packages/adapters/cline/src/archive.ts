import type { ArchiveFacts } from '@memscribe/core';
import { VARIANTS } from './fingerprint.ts';

export const archive: ArchiveFacts = {
  // A fork keeps each message's id and time. The ids of a header and of a compaction are ours, and alike in all sessions.
  copyKey: ({ variant, kind, event_id, timestamp }) =>
    variant !== VARIANTS.sdk || kind === 'metadata' || kind === 'compaction' || event_id.includes('#')
      ? null
      : `${timestamp} ${event_id}`,
  standInRank: (variant) => Number(variant === VARIANTS.ui),
  resumeCommand: (sessionId, variant) => (variant === VARIANTS.sdk ? ['cline', '--id', sessionId] : null),
};
