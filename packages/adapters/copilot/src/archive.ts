import type { ArchiveFacts } from '@memscribe/core';

export const archive: ArchiveFacts = {
  resumeCommand: (sessionId) => ['copilot', `--resume=${sessionId}`],
};
