import type { Adapter } from '@memscribe/core';
import { archive } from './archive.ts';
import { discover, hints } from './discover.ts';
import { SOURCE, schemaFingerprint, streamKey } from './fingerprint.ts';
import { locate } from './locate.ts';
import { isQuiet } from './quiet.ts';
import { type ClaudeCodeState, createState } from './state.ts';
import { support } from './support.ts';
import { toEvents } from './to-events.ts';
import { withoutVendorText } from './vendor-text.ts';

/** Claude Code 1.0 to 2.1. docs/formats/claude-code.md says what it follows. */
export const claudeCode: Adapter<ClaudeCodeState> = {
  source: SOURCE,
  support,
  privateFields: [
    ['ownerAccountUuid'],
    ['ownerOrganizationUuid'],
    ['accountUuid'],
    ['organizationUuid'],
    ['attachment', 'organizationUuid'],
    ['attachment', 'context', 'userEmail'],
  ],
  archive,
  discover,
  hints,
  schemaFingerprint,
  streamKey,
  createState,
  locate,
  toEvents,
  isQuiet,
  withoutVendorText,
};
