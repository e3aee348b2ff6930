import type { Adapter } from '@memscribe/core';
import { archive } from './archive.ts';
import { container } from './container.ts';
import { discover } from './discover.ts';
import { SOURCE, schemaFingerprint, streamKey } from './fingerprint.ts';
import { hints } from './hints.ts';
import { locate } from './locate.ts';
import { type ClineState, createState } from './state.ts';
import { support } from './support.ts';
import { toEvents } from './to-events.ts';
import { withoutVendorText } from './vendor-text.ts';

/** Cline's SDK sessions, and the task folders of Cline, Roo Code and Kilo Code. docs/formats/cline.md says what it follows. */
export const cline: Adapter<ClineState> = {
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
