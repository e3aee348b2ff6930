import { asCount } from '@memscribe/adapter-kit';
import type { ArchiveFacts } from '@memscribe/core';

export const archive: ArchiveFacts = {
  ordinalOf: (record) => asCount(record.ordinal),
  resumeCommand: (sessionId) => ['codex', 'resume', sessionId],
};
