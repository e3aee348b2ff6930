// ATIF v1.7: a document for each session, on one line, with its subagents inside it.
import { jsonOf, some } from '../json.ts';
import { type Action, effectsOf, hasErrored, type Part, refusalOf, type Step } from './step.ts';
import { sumOf, utc } from './tally.ts';
import type { Place, Trajectory } from './trajectories.ts';
import { NO_HISTORY, type Version } from './version.ts';

export const version1: Version = {
  opening: '',
  layOut(trajectories, titleOf) {
    const subagents = trajectories.slice(1).filter(({ undone }) => !undone);
    const leftOut = new Map<unknown, number>();
    for (const { undone, session, places } of trajectories)
      if (undone) leftOut.set(session, (leftOut.get(session) ?? 0) + places.length);
    const called = new Map<string, object[]>();

    /** A session that has no step gives no document, and its subagents take its place. */
    const documentsOf = (trajectory: Trajectory): (string | Place)[][] => {
      const { session, places, parent, id } = trajectory;
      const children = subagents
        .filter((each) => each.session.parent_session_id === session.session_id)
        .flatMap(documentsOf);
      if (places.length === 0) return children;
      const key = `${parent?.id} ${parent?.actionId}`;
      called.set(key, [...(called.get(key) ?? []), { trajectory_id: id }]);
      const header = jsonOf(headerOf(trajectory, titleOf(trajectory), leftOut.get(session)));
      const nested = children.flatMap((child, index) => [index > 0 ? ',' : '],"subagent_trajectories":[', ...child]);
      return [[`${header.slice(0, -1)},"steps":[`, ...places, ...nested, ']}']];
    };
    return {
      pieces: documentsOf(trajectories[0] as Trajectory).flatMap((document) => [...document, '\n']),
      write(step, place) {
        const subagentsOf = ({ id }: Action): object[] | undefined => called.get(`${place.trajectory.id} ${id}`);
        return `${place.stepId > 1 ? ',' : ''}${jsonOf(stepRecordOf(step, place, subagentsOf))}`;
      },
    };
  },
};

function headerOf(
  { id, session, thread, places, parent, lacksHistory }: Trajectory,
  title: string | undefined,
  leftOut: number | undefined,
): object {
  const { tokens } = sumOf(places.map(({ slot }) => slot.tally));
  const notes = [
    lacksHistory && NO_HISTORY,
    leftOut && `Steps left out, since they were rewound or have vanished from the log: ${leftOut}.`,
  ];
  return {
    schema_version: 'ATIF-v1.7',
    session_id: session.session_id,
    trajectory_id: id,
    agent: { name: session.source, version: thread.start?.tool_version ?? 'unknown' },
    notes: notes.filter(Boolean).join(' ') || undefined,
    final_metrics: {
      total_steps: places.length,
      total_prompt_tokens: tokens?.input,
      total_cached_tokens: tokens?.cacheRead,
      total_completion_tokens: tokens?.output,
    },
    extra: { title, ...thread.project, parent_trajectory_id: parent?.id, parent_reason: parent?.reason },
  };
}

function stepRecordOf(
  step: Step,
  { slot, stepId, copiedFrom }: Place,
  subagentsOf: (action: Action) => object[] | undefined,
): object {
  const { start, tokens } = slot.tally;
  const results = step.actions
    .filter((action) => action.results.length > 0 || subagentsOf(action))
    .map((action) => ({
      source_call_id: action.id,
      content: action.results.length > 0 ? textOf(action.output, 'text') : undefined,
      subagent_trajectory_ref: subagentsOf(action),
      extra: some({ errored: hasErrored(action), user_feedback: refusalOf(action), parts: restOf(action.output) }),
    }));
  const calls = step.actions.map((action) => ({
    tool_call_id: action.id,
    function_name: action.call.name,
    arguments: action.arguments,
    extra: some(effectsOf(action, true)),
  }));
  return {
    step_id: stepId,
    source: step.source,
    timestamp: utc(start),
    is_copied_context: copiedFrom && true,
    model_name: slot.model,
    message: step.compaction?.summary ?? textOf(step.parts, 'text'),
    reasoning_content: (step.source === 'agent' && textOf(step.parts, 'thinking')) || undefined,
    tool_calls: some(calls),
    observation: some({ results: some(results) }),
    metrics: tokens && {
      prompt_tokens: tokens.input,
      cached_tokens: tokens.cacheRead,
      completion_tokens: tokens.output,
      extra: tokens.cacheWrite > 0 ? { cache_creation_input_tokens: tokens.cacheWrite } : undefined,
    },
    extra: some({
      ...{ ...step.own, ...effectsOf(step, true), parts: restOf(step.parts) },
      context_management: step.compaction && { type: 'compaction' },
    }),
  };
}

const textOf = (parts: readonly Part[], type: 'text' | 'thinking'): string =>
  parts.flatMap((part) => (part.type === type && part.text !== '' ? [part.text] : [])).join('\n');

/** This version takes an image only as a file. */
const restOf = (parts: readonly Part[]): Part[] | undefined =>
  some(parts.filter(({ type }) => type === 'image' || type === 'other'));
