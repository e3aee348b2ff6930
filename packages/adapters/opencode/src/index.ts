import type { Adapter } from '@memscribe/core';
import { archive } from './archive.ts';
import { container } from './container.ts';
import { discover } from './discover.ts';
import { SOURCE, schemaFingerprint, streamKey } from './fingerprint.ts';
import { locate } from './locate.ts';
import { createState, type OpenCodeState } from './state.ts';
import { support } from './support.ts';
import { toEvents } from './to-events.ts';

/** OpenCode's database, file tree and exports. docs/formats/opencode.md says what it follows. */
export const opencode: Adapter<OpenCodeState> = {
  source: SOURCE,
  support,
  privateFields: [
    // The link to a shared session opens it to anyone.
    ['share_url'],
    ['share'],
    ['info', 'share'],
    // A provider's headers hold cookies and account ids.
    ['data', 'error', 'data', 'responseHeaders'],
    ['info', 'error', 'data', 'responseHeaders'],
  ],
  container,
  archive,
  discover,
  schemaFingerprint,
  streamKey,
  createState,
  locate,
  toEvents,
};
