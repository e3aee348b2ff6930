// A rewind has no record: the next prompt just hangs from the parent of the one it undoes. Other branches (parallel
// calls, progress, local commands under one parent) are no rewinds.
import { asName } from '@memscribe/adapter-kit';
import type { EventBody, JsonObject } from '@memscribe/core';
import type { Context } from './state.ts';

/** The rewind that `record` shows. `main` is the event that it gave. */
export function readRewind(
  record: JsonObject,
  main: EventBody | undefined,
  context: Context,
): EventBody<'rewind'> | null {
  const { state, sessionId, eventId } = context;
  const isTurn = main?.kind === 'user_turn';
  const isPrompt = isTurn && !main.mid_turn && (main.origin === 'human' || main.command === 'slash');
  const isOnDetour = state.detour !== null && state.detour.tip === record.parentUuid;
  if (record.parentUuid === undefined || !(isTurn || isOnDetour || record.type === 'attachment')) return null;

  const parent = `${sessionId} ${asName(record.parentUuid)}`;
  const fork = state.detour && isOnDetour ? state.detour.parent : parent;
  const undone = state.promptsByParent.get(fork);
  if (!isPrompt) {
    // A local command or a reminder may come between the rewind and the prompt.
    const tip = asName(record.uuid);
    if (undone !== undefined && tip !== null && record.parentUuid !== null) state.detour = { tip, parent: fork };
    return null;
  }
  state.detour = null;
  state.promptsByParent.set(parent, eventId);
  if (undone === undefined) return null;
  state.promptsByParent.set(fork, eventId);
  return { kind: 'rewind', to_event_id: undone };
}
