import type { Adapter } from '@memscribe/core';
import { archive } from './archive.ts';
import { container } from './container.ts';
import { discover, hints } from './discover.ts';
import { SOURCE, schemaFingerprint, streamKey } from './fingerprint.ts';
import { locate } from './locate.ts';
import { PRIVATE } from './mutation-log/entries.ts';
import { createState, type VscodeState } from './state.ts';
import { support } from './support.ts';
import { toEvents } from './to-events.ts';

/** VS Code's chat sessions, and the transcripts of its Copilot extension. docs/formats/vscode.md says what it follows. */
export const vscode: Adapter<VscodeState> = {
  source: SOURCE,
  support,
  // The last is for a line that has lost its start, and the draft's outer key with it.
  privateFields: [...PRIVATE.flatMap((key) => [[key], ['v', key]]), ['inputState', 'inputText']],
  container,
  archive,
  discover,
  hints,
  schemaFingerprint,
  streamKey,
  createState,
  locate,
  toEvents,
};
