import type { Adapter } from '@memscribe/core';
import { archive } from './archive.ts';
import { discover } from './discover.ts';
import { SOURCE, schemaFingerprint, streamKey } from './fingerprint.ts';
import { locate } from './locate.ts';
import { isQuiet } from './quiet.ts';
import { type CodexState, createState } from './state.ts';
import { support } from './support.ts';
import { toEvents } from './to-events.ts';
import { withoutVendorText } from './vendor-text.ts';

/** Codex rollouts: bare, legacy and paginated. docs/formats/codex.md says what it follows. */
export const codex: Adapter<CodexState> = {
  source: SOURCE,
  support,
  privateFields: [
    ['payload', 'creator_account_id'],
    ['payload', 'creator_user_id'],
  ],
  archive,
  discover,
  schemaFingerprint,
  streamKey,
  createState,
  locate,
  toEvents,
  isQuiet,
  withoutVendorText,
};
