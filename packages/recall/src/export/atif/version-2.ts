// ATIF v2.0, as a document of the type `trajectories`.
import { type EventOf, isJsonObject } from '@memscribe/core';
import { jsonOf, NAMESPACE, some } from '../json.ts';
import { type Action, effectsOf, hasErrored, type Part, refusalOf, type Step } from './step.ts';
import { sumOf, tallyOf, utc } from './tally.ts';
import type { Place, Trajectory } from './trajectories.ts';
import { NO_HISTORY, type Version } from './version.ts';

const line = (record: object): string => `${jsonOf(record)}\n`;
const ours = (data: object): object | undefined => some({ [NAMESPACE]: some(data) });

export const version2: Version = {
  opening: line({ type: 'meta', meta: { schema_version: 'ATIF-v2.0', document_type: 'trajectories' } }),
  layOut(trajectories, titleOf) {
    const [head] = trajectories as [Trajectory];
    const own = trajectories.flatMap(({ places }) => places.filter(({ copiedFrom }) => copiedFrom === undefined));
    const session_id = head.id;
    const pieces = [
      line({ type: 'session', session_id, session: { title: titleOf(head), ...summaryOf(own) } }),
      ...trajectories.flatMap((each) => [
        line({ type: 'trajectory', session_id, trajectory_id: each.id, trajectory: headerOf(each, titleOf(each)) }),
        ...each.places,
      ]),
    ];
    return {
      pieces,
      write: (step, place) =>
        line({ type: 'step', session_id, trajectory_id: place.trajectory.id, step: stepRecordOf(step, place) }),
    };
  },
};

function summaryOf(places: readonly Place[]): object {
  const { start, end, tokens } = sumOf(places.map(({ slot }) => slot.tally));
  const final_metrics = {
    total_steps: places.length,
    total_input_tokens: tokens?.input,
    total_cache_read_tokens: tokens?.cacheRead,
    total_cache_write_tokens: tokens?.cacheWrite,
    total_output_tokens: tokens?.output,
  };
  return { start_time: utc(start), end_time: utc(end), final_metrics };
}

function headerOf({ session, thread, parent, places, undone, lacksHistory }: Trajectory, title?: string): object {
  const ancestors = parent ? [...parent.above, parent.id] : [];
  const { cwd, git_branch, git_sha, git_remote } = thread.project ?? {};
  const git = some({
    branch: git_branch ?? undefined,
    commit: git_sha ?? undefined,
    repo_uri: git_remote ?? undefined,
  });
  const environment = some({ cwd: cwd ?? undefined, vcs: git && { system: 'git', ...git } });
  return {
    title: undone ? undefined : title,
    agent: { name: session.source, version: thread.start?.tool_version ?? undefined },
    environments: environment && [environment],
    parent_trajectory_id: parent?.id,
    parent_reason: parent?.reason,
    parent_step_id: parent?.stepId,
    parent_action_id: parent?.actionId,
    parent_steps_excluded: undone && true,
    ancestor_trajectory_ids: ancestors,
    trajectory_depth: ancestors.length,
    step_count: places.length,
    first_step_id: places[0]?.stepId,
    ...summaryOf(places),
    notes: lacksHistory ? NO_HISTORY : undefined,
    extensions: ours({ session_id: session.session_id, undone }),
  };
}

function stepRecordOf(step: Step, { slot, stepId, copiedFrom }: Place): object {
  const { start, end, tokens } = slot.tally;
  return {
    step_id: stepId,
    source: step.source,
    event_ids: step.eventIds,
    original_trajectory_id: copiedFrom,
    original_trajectory_reason: copiedFrom && 'fork',
    start_time: utc(start),
    end_time: utc(end),
    model: some({ name: slot.model }),
    compaction: step.compaction && { summary: step.compaction.summary ?? undefined },
    content: some(step.parts.map(contentOf)),
    actions: some(step.actions.map(actionRecordOf)),
    metrics: tokens && {
      response_id: step.responseId,
      input_tokens: tokens.input,
      cache_read_tokens: tokens.cacheRead,
      cache_write_tokens: tokens.cacheWrite,
      output_tokens: tokens.output,
    },
    extensions: ours({ ...step.own, ...effectsOf(step, true) }),
  };
}

function contentOf(part: Part): object {
  switch (part.type) {
    case 'text':
      return { type: 'text', text: part.text };
    case 'thinking':
      return { type: 'reasoning', reasoning: { text: part.text || undefined } };
    case 'action':
      return { type: 'action', action_id: part.id };
    case 'image':
      // ATIF has no image without a type.
      if (!part.media_type) return { type: 'data', data: part };
      return { type: 'image', source: { media_type: part.media_type, size_bytes: part.bytes ?? undefined } };
    case 'other':
      return { type: 'data', data: isJsonObject(part.value) ? part.value : { value: part.value } };
  }
}

function actionRecordOf(action: Action): object {
  const reason = refusalOf(action);
  const changes = action.edits.flatMap((edit) => (edit.status === 'failed' || !edit.path ? [] : changesOf(edit)));
  return {
    action_id: action.id,
    name: action.call.name || 'unknown',
    arguments: action.arguments,
    output: action.results.length > 0 ? action.output.map(contentOf) : undefined,
    errored: hasErrored(action),
    approval: reason === undefined ? undefined : { decision: 'rejected', authority: 'user', reason },
    canonical: changes.length > 1 ? { type: 'multi', multi: { actions: changes } } : changes[0],
    start_time: utc(tallyOf(action.call).start),
    end_time: utc(sumOf(action.results.map(tallyOf)).end),
    extensions: ours(effectsOf(action, false)),
  };
}

function changesOf({ op, path, old_path, diff }: EventOf<'file_edit'>): object[] {
  if (op === 'delete') return [{ type: 'file_delete', file_delete: { path } }];
  const operation = op === null ? undefined : op === 'create' ? 'create' : 'edit';
  const write = { type: 'file_write', file_write: { path, operation, diff: diff.unified ?? undefined } };
  if (op !== 'rename' || !old_path) return [write];
  return [{ type: 'file_move', file_move: { source: old_path, destination: path } }, ...(diff.unified ? [write] : [])];
}
