import type { Adapter } from '@memscribe/core';
import { archive } from './archive.ts';
import { discover } from './discover.ts';
import { SOURCE, schemaFingerprint, streamKey } from './fingerprint.ts';
import { locate } from './locate.ts';
import { type CopilotState, createState } from './state.ts';
import { support } from './support.ts';
import { toEvents } from './to-events.ts';
import { withoutVendorText } from './vendor-text.ts';

/** Copilot CLI's `events.jsonl`. docs/formats/copilot.md says what it follows. */
export const copilot: Adapter<CopilotState> = {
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
