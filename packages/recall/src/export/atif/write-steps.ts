// The second pass: the steps' text, trajectory by trajectory, from logs in which they lie mixed.
import type { CaptureEvent } from '@memscribe/core';
import type { Store } from '@memscribe/store';
import { toldEvents } from '@memscribe/store/query/told-events';
import type { Outline, Sql } from './outline.ts';
import { type Step, stepOf } from './step.ts';
import type { Place } from './trajectories.ts';

/** In UTF-16 units. Steps that come before their turn wait in memory up to this, and beyond it are read again. */
const MOST_WAITING = 2 ** 24;

/** `pieces` is a document, with a place wherever a step's text belongs. */
export async function* writeSteps(
  sql: Sql,
  store: Store,
  outlines: readonly Outline[],
  pieces: readonly (string | Place)[],
  write: (step: Step, place: Place) => string,
): AsyncGenerator<string> {
  const turns = new Map(pieces.flatMap((piece, turn) => (typeof piece === 'string' ? [] : [[piece.slot, turn]])));
  const waiting = new Map<number, string>();
  let [due, size] = [0, 0];
  const takeDue = (): string => {
    let text = '';
    for (; typeof pieces[due] === 'string' || waiting.has(due); due++) {
      text += waiting.get(due) ?? pieces[due];
      size -= waiting.get(due)?.length ?? 0;
      waiting.delete(due);
    }
    return text;
  };

  yield takeDue();
  while (due < pieces.length) {
    const dueBefore = due;
    for (const { family, slotAt } of outlines) {
      const open = new Map<number, CaptureEvent[]>();
      // The first step that is still to be begun. It is always taken, since all that follow wait for it.
      let next = due;
      for await (const told of toldEvents(sql, store, family)) {
        let text = '';
        for (const { event, position } of told) {
          const slot = slotAt[position];
          const turn = slot && turns.get(slot);
          if (!slot || turn === undefined || turn < due || waiting.has(turn)) continue;
          while (next < due || typeof pieces[next] === 'string' || open.has(next) || waiting.has(next)) next++;
          if (position === slot.first && (turn === next || size < MOST_WAITING)) open.set(turn, []);
          const events = open.get(turn);
          events?.push(event);
          if (!events || position < slot.last) continue;
          const place = pieces[turn] as Place;
          const written = write(stepOf(place, events), place);
          open.delete(turn);
          waiting.set(turn, written);
          size += written.length;
          text += takeDue();
        }
        yield text;
      }
    }
    if (due === dueBefore) throw new Error('a session changed while it was being exported; try again');
  }
}
