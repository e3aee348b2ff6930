import type { Adapter } from '@memscribe/core';
import { archive } from './archive.ts';
import { discover, hints } from './discover.ts';
import { SOURCE, schemaFingerprint, streamKey } from './fingerprint.ts';
import { locate } from './locate.ts';
import { createState, type QwenState } from './state.ts';
import { support } from './support.ts';
import { toEvents } from './to-events.ts';
import { withoutVendorText } from './vendor-text.ts';

/** Qwen Code's chats and its subagents' transcripts. docs/formats/qwen.md says what it follows. */
export const qwen: Adapter<QwenState> = {
  source: SOURCE,
  support,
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
