// A diff shows only what changed. Where its call wrote the file whole, the two together give all that was there before.
import { type CaptureEvent, isJsonObject } from '@memscribe/core';
import type { BareEdit } from '@memscribe/store/query/edits';
import type { RecordReader } from '@memscribe/store/query/record-events';
import { type Hunk, undo } from './hunks.ts';

/** The argument in which the tools' writing calls have the new file. */
const WHOLE_FILE = ['content', 'file_text'];
/** Parallel calls and their results stand between a call and its own. */
const RECORDS_BEFORE = 16;

export async function overwrittenBy(
  records: RecordReader,
  edit: BareEdit,
  hunks: readonly Hunk[],
): Promise<string | null> {
  if (hunks.some(({ above }) => above === null)) return null;
  const isEdit = (event: CaptureEvent): boolean => event.kind === 'file_edit' && event.event_id === edit.event_id;
  const around = await records.around(edit.log, edit.record, { before: RECORDS_BEFORE, holds: isEdit });
  const events = around.flatMap((record) => record.events);
  const own = events.find(isEdit);
  const id = own?.kind === 'file_edit' ? own.call_id : null;
  const call = events.findLast((event) => event.kind === 'tool_call' && id !== null && event.call_id === id);
  const args = call?.kind === 'tool_call' && isJsonObject(call.args) ? call.args : {};
  const written = WHOLE_FILE.map((name) => args[name]).find((value) => typeof value === 'string');
  return written === undefined ? null : undo(hunks, written);
}
