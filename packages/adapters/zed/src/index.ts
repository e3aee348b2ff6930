import type { Adapter } from '@memscribe/core';
import { archive } from './archive.ts';
import { container } from './container.ts';
import { discover } from './discover.ts';
import { SOURCE, schemaFingerprint, streamKey } from './fingerprint.ts';
import { locate } from './locate.ts';
import { createState, type ZedState } from './state.ts';
import { support } from './support.ts';
import { toEvents } from './to-events.ts';

/** The threads of Zed's own agent. docs/formats/zed.md says what it follows. */
export const zed: Adapter<ZedState> = {
  source: SOURCE,
  support,
  privateFields: [['data', 'draft_prompt']],
  container,
  archive,
  discover,
  schemaFingerprint,
  streamKey,
  createState,
  locate,
  toEvents,
};
