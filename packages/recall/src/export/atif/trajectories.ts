// A session is a tree, and ATIF wants straight lines: the path that stands, and one for each stretch that was undone.
import type { Session } from '@memscribe/store';
import type { Slot, Thread } from './outline.ts';

export interface Trajectory {
  id: string;
  session: Session;
  thread: Thread;
  places: Place[];
  /** Missing on the path that stands. */
  undone?: 'rewound' | 'vanished';
  parent?: Parent | undefined;
  /** A fork whose inherited steps the store cannot give. */
  lacksHistory?: boolean;
}

export interface Parent {
  id: string;
  reason: 'subagent' | 'fork' | 'rewind' | 'other';
  /** The ids of its own parents, the root first. */
  above: string[];
  stepId?: number | undefined;
  actionId?: string | undefined;
}

/** A step where it stands in a trajectory. */
export interface Place {
  slot: Slot;
  stepId: number;
  previous: Place | undefined;
  /** One for each call. They are unique in a trajectory, which a tool's own ids need not be. */
  actionIds: string[];
  copiedFrom?: string;
  trajectory: Trajectory;
}

export function childOf({ id, parent }: Trajectory, reason: Parent['reason'], place?: Place): Parent {
  return { id, reason, above: parent ? [...parent.above, parent.id] : [], stepId: place?.stepId };
}

/** Fills the trunk, a fork's from `point` on, and gives the branches, each after the one that it hangs from. */
export function branchOut(
  trunk: Trajectory,
  point: Place | undefined,
  inherited: readonly Trajectory[] = [],
): Trajectory[] {
  const path = trunk.places;
  const copied: Place[] = [];
  for (let place = point; place; place = place.previous) copied.push(place);
  for (const place of copied.reverse())
    path.push({
      ...place,
      previous: path.at(-1),
      copiedFrom: place.copiedFrom ?? place.trajectory.id,
      trajectory: trunk,
    });

  const usedIds = new Set(path.flatMap(({ actionIds }) => actionIds));
  const append = (trajectory: Trajectory, slot: Slot): void => {
    const previous = trajectory.places.at(-1) ?? path.at(-1);
    const actionIds = slot.calls.map(({ callId, eventId }) => {
      let id = callId || eventId;
      while (usedIds.has(id)) id = `${eventId}-${id}`;
      usedIds.add(id);
      return id;
    });
    trajectory.places.push({ slot, stepId: (previous?.stepId ?? 0) + 1, previous, actionIds, trajectory });
  };
  const branches: Trajectory[] = [];
  const branch = (undone: 'rewound' | 'vanished', places: Place[]): Trajectory => {
    const number = branches.filter((other) => other.undone === undone).length + 1;
    const id = `${trunk.id}#${undone === 'rewound' ? 'rewind' : undone}-${number}`;
    const trajectory = { id, session: trunk.session, thread: trunk.thread, undone, places };
    for (const place of places) place.trajectory = trajectory;
    branches.push(trajectory);
    return trajectory;
  };

  let vanished: Trajectory | undefined;
  for (const entry of trunk.thread.entries) {
    if ('toEventId' in entry) {
      const undone = path.splice(firstUndone(path, [trunk, ...inherited], entry.toEventId));
      if (undone.length > 0) branch('rewound', undone);
      vanished = undefined;
    } else {
      vanished = entry.isVanished ? (vanished ?? branch('vanished', [])) : undefined;
      append(vanished ?? trunk, entry);
    }
  }
  branches.sort((a, b) => (a.places[0]?.stepId ?? 0) - (b.places[0]?.stepId ?? 0));
  for (const each of branches) {
    const previous = each.places[0]?.previous;
    each.parent = childOf(previous?.trajectory ?? trunk, each.undone === 'rewound' ? 'rewind' : 'other', previous);
  }
  return branches;
}

/** An index into `path`. A fork may be rewound into what it inherited, whose events have the origin's ids. */
function firstUndone(path: readonly Place[], tellers: readonly Trajectory[], eventId: string | null): number {
  for (const { thread } of eventId === null ? [] : tellers) {
    const { slot, isItsStart } = thread.reached.get(eventId ?? '') ?? {};
    const index = path.findLastIndex((place) => place.slot === slot);
    if (index >= 0) return isItsStart ? index : index + 1;
  }
  return path.findLastIndex(({ slot, copiedFrom }) => !slot.isRewound || copiedFrom !== undefined) + 1;
}
