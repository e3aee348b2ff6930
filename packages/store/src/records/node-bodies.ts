// A node as its table has it: JSON, or for a large one a zero byte and compressed JSON.
import { type Redactor, redactFields } from '@memscribe/capture/staged';
import { type EventOf, type FileChange, stableId } from '@memscribe/core';
import { compress, decompress } from './batches.ts';

/** Below this, starting the compressor costs more than it saves. */
const LEAST_COMPRESSED = 4000;

export function packNode(node: object): Uint8Array {
  const json = JSON.stringify(node);
  return json.length < LEAST_COMPRESSED ? Buffer.from(json) : Buffer.concat([Buffer.of(0), compress(json)]);
}

export function nodeJson(body: Uint8Array): string {
  return (body[0] === 0 ? decompress(body.subarray(1)) : Buffer.from(body)).toString();
}

/** What is kept of an edit. An episode has all of it but the last. */
export interface EditBody extends FileChange {
  id: string;
  timestamp: string | null;
  prompt_event_id?: string | null;
  is_vanished?: boolean;
}

/** Its id is the one that its episode would have. */
export function unconfirmedEdit(event: EventOf<'file_edit'>, is_vanished: boolean, redactor: Redactor): EditBody {
  const { source, session_id, event_id, timestamp, path, old_path, op, diff } = redactFields(event, redactor);
  return { id: stableId(source, session_id, event_id, 'episode', 0), timestamp, path, old_path, op, diff, is_vanished };
}

/** No file system allows more, and an index has no room for what a log may claim. */
const LONGEST_FILE_NAME = 255;

/** What edits are looked up by: a worktree may lie anywhere, so only the last part of a path is sure. */
export function fileNameOf(path: string): string {
  const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
  return name.slice(0, LONGEST_FILE_NAME).normalize();
}
