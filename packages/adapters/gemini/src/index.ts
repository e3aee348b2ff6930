import type { Adapter } from '@memscribe/core';
import { archive } from './archive.ts';
import { container } from './container.ts';
import { discover, hints } from './discover.ts';
import { SOURCE, schemaFingerprint, streamKey } from './fingerprint.ts';
import { locate } from './locate.ts';
import { createState, type GeminiState } from './state.ts';
import { support } from './support.ts';
import { toEvents } from './to-events.ts';
import { withoutVendorText } from './vendor-text.ts';

/** Gemini CLI's sessions: one JSON document, or a journal of JSON Lines. docs/formats/gemini.md says what it follows. */
export const gemini: Adapter<GeminiState> = {
  source: SOURCE,
  support,
  container,
  archive,
  discover,
  hints,
  schemaFingerprint,
  streamKey,
  createState,
  locate,
  toEvents,
  withoutVendorText,
};
