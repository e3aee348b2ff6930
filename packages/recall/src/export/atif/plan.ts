// Which trajectories a session and its subagents give, and how they hang together.
import type { Session, Store } from '@memscribe/store';
import type { Family } from '@memscribe/store/query/listing';
import { type Outline, outlineOf, type Sql, type Thread } from './outline.ts';
import { branchOut, childOf, type Parent, type Place, type Trajectory } from './trajectories.ts';

export interface Plan {
  /** A session, what was undone in it, then its subagents in the same way. */
  trajectories: Trajectory[];
  /** Where the steps are to be read, the sessions that a fork inherits from first. */
  outlines: Outline[];
}

/** Two tools may have the same id. */
export const trajectoryIdOf = (source: string, sessionId: string): string => `${source}:${sessionId}`;

/** `stored` has every session that a fork may inherit from, by its trajectory's id. */
export async function planOf(
  sql: Sql,
  store: Store,
  family: Family,
  stored: ReadonlyMap<string, Session>,
  isOrigin = false,
): Promise<Plan> {
  const [head] = family;
  const outline = await outlineOf(sql, store, family, isOrigin);
  const { continues } = (outline.threads.get(head.session_id) as Thread).start ?? {};
  const isFork = continues && head.continues !== head.session_id && head.parent_session_id === null;
  const originId = isFork ? trajectoryIdOf(head.source, head.continues ?? '') : undefined;
  const origin = stored.get(originId ?? '');
  // Without the fork, so that sessions which name each other come to an end.
  const others = (): Map<string, Session> => new Map([...stored].filter(([, session]) => session !== origin));
  const inherited = origin && (await planOf(sql, store, [origin], others(), true));
  const point = continues && inherited ? forkPoint(inherited, continues) : undefined;

  const trajectories: Trajectory[] = [];
  const add = (session: Session, parents: readonly Trajectory[]): void => {
    const thread = outline.threads.get(session.session_id) as Thread;
    const trunk: Trajectory = { id: trajectoryIdOf(session.source, session.session_id), session, thread, places: [] };
    if (session === head && originId) {
      trunk.parent = point ? childOf(point.trajectory, 'fork', point) : { id: originId, reason: 'fork', above: [] };
      trunk.lacksHistory = !point;
    } else trunk.parent = callerOf(trunk, parents);
    const own = [trunk, ...branchOut(trunk, session === head ? point : undefined, inherited?.trajectories)];
    trajectories.push(...own);
    for (const child of family.slice(1)) if (child.parent_session_id === session.session_id) add(child, own);
  };
  add(head, []);
  return { trajectories, outlines: [...((point && inherited?.outlines) || []), outline] };
}

/** The last step that a fork took over. */
function forkPoint(
  { trajectories }: Plan,
  { event_id, ordinal }: { event_id: string | null; ordinal: number | null },
): Place | undefined {
  const { thread, session } = trajectories[0] as Trajectory;
  const places = trajectories.flatMap(({ places }) => places);
  const reached = thread.reached.get(event_id ?? '')?.slot;
  if (reached) return places.find(({ slot }) => slot === reached);
  // After a rewind, several logs have the same ordinals.
  if (ordinal === null || session.logs.length > 1) return undefined;
  return places.findLast(({ slot, copiedFrom }) => copiedFrom !== undefined || (slot.ordinal ?? ordinal) < ordinal);
}

function callerOf({ session, thread }: Trajectory, parents: readonly Trajectory[]): Parent | undefined {
  if (session.parent_session_id === null) return undefined;
  const callId = thread.start?.parent_call_id;
  for (const place of callId ? parents.flatMap(({ places }) => places) : []) {
    const actionId = place.actionIds[place.slot.calls.findIndex((call) => call.callId === callId)];
    if (actionId) return { ...childOf(place.trajectory, 'subagent', place), actionId };
  }
  const id = trajectoryIdOf(session.source, session.parent_session_id);
  return parents[0] ? childOf(parents[0], 'subagent') : { id, reason: 'subagent', above: [] };
}
