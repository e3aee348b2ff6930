import type { Adapter } from '@memscribe/core';
import { archive } from './archive.ts';
import { discover } from './discover.ts';
import { SOURCE, schemaFingerprint, streamKey } from './fingerprint.ts';
import { locate } from './locate.ts';
import { createState, type PiState } from './state.ts';
import { support } from './support.ts';
import { toEvents } from './to-events.ts';
import { withoutVendorText } from './vendor-text.ts';

/** pi's session files, versions 1 to 3. docs/formats/pi.md says what it follows. */
export const pi: Adapter<PiState> = {
  source: SOURCE,
  support,
  archive,
  discover,
  schemaFingerprint,
  streamKey,
  createState,
  locate,
  toEvents,
  withoutVendorText,
};
