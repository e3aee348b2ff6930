import type { Step } from './step.ts';
import type { Place, Trajectory } from './trajectories.ts';

/** One version of ATIF. */
export interface Version {
  opening: string;
  /** The text of a session and its subagents, with a place wherever `write` is to put a step. */
  layOut(
    trajectories: readonly Trajectory[],
    titleOf: (trajectory: Trajectory) => string | undefined,
  ): { pieces: (string | Place)[]; write(step: Step, place: Place): string };
}

export const NO_HISTORY = 'This is a fork. The steps that it inherited could not be found, and are left out.';
