import type { EventBody, JsonObject } from '@memscribe/core';
import { pathKey } from '../path-key.ts';
import { editsShown } from './parts.ts';

type Edit = EventBody<'file_edit'>;

/**
 * Holds the edits of the calls against those that the panel shows, which name no call. Where the panel shows one for
 * each call on a file that has not failed, they all applied. A file that no call accounts for was edited all the same.
 */
export function settleEdits(bodies: readonly EventBody[], panel: readonly JsonObject[]): EventBody[] {
  const shown = panel.flatMap(editsShown).filter((edit) => edit.status === 'applied');
  // The panel shows no edit for what a command writes.
  const commands = new Set(
    bodies.flatMap((body) => (body.kind === 'tool_call' && body.name === 'run_in_terminal' ? [body.call_id] : [])),
  );
  const isCalled = (body: EventBody): body is Edit =>
    body.kind === 'file_edit' && body.status !== 'failed' && !commands.has(body.call_id);
  const called = bodies.filter(isCalled);
  const [timesShown, timesCalled] = [countByFile(shown), countByFile(called)];
  const isShown = ({ path }: Edit): boolean =>
    (timesShown.get(pathKey(path)) ?? 0) >= (timesCalled.get(pathKey(path)) ?? 0);
  const settled = bodies.map((body): EventBody => {
    const isConfirmed = isCalled(body) && body.status === 'unconfirmed' && isShown(body);
    return isConfirmed ? { ...body, status: 'applied' } : body;
  });
  const told = countByFile(
    settled.filter((body): body is Edit => body.kind === 'file_edit' && body.status === 'applied'),
  );
  return [...settled, ...shown.filter(({ path }) => !told.has(pathKey(path)))];
}

/** A rename counts for both of its paths. */
function countByFile(edits: readonly Edit[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const path of edits.flatMap((edit) => [edit.path, edit.old_path ?? []].flat()))
    counts.set(pathKey(path), (counts.get(pathKey(path)) ?? 0) + 1);
  return counts;
}
