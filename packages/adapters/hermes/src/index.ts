import type { Adapter } from '@memscribe/core';
import { archive } from './archive.ts';
import { container } from './container.ts';
import { discover } from './discover.ts';
import { SOURCE, schemaFingerprint, streamKey } from './fingerprint.ts';
import { locate } from './locate.ts';
import { createState, type HermesState } from './state.ts';
import { support } from './support.ts';
import { toEvents } from './to-events.ts';
import { withoutVendorText } from './vendor-text.ts';

/** Hermes Agent's database and its exports. docs/formats/hermes.md says what it follows. */
export const hermes: Adapter<HermesState> = {
  source: SOURCE,
  support,
  // Who is on the other end of a messaging session, and the endpoint that is billed.
  privateFields: [
    ['billing_base_url'],
    ['chat_id'],
    ['display_name'],
    ['origin_json'],
    ['session_key'],
    ['thread_id'],
    ['user_id'],
  ],
  container,
  archive,
  discover,
  schemaFingerprint,
  streamKey,
  createState,
  locate,
  toEvents,
  withoutVendorText,
};
