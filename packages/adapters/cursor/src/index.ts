import type { Adapter } from '@memscribe/core';
import { archive } from './archive.ts';
import { container } from './container.ts';
import { discover, hints } from './discover.ts';
import { SOURCE, schemaFingerprint, streamKey } from './fingerprint.ts';
import { locate } from './locate.ts';
import { type CursorState, createState } from './state.ts';
import { support } from './support.ts';
import { toEvents } from './to-events.ts';
import { withoutVendorText } from './vendor-text.ts';

/** Cursor: the editor's database, agent transcripts and the CLI's store. docs/formats/cursor.md says what it follows. */
export const cursor: Adapter<CursorState> = {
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
