// What a step's events say, whichever version of ATIF is then written.
import { type CaptureEvent, type EventOf, isJsonObject, type JsonObject } from '@memscribe/core';
import type { Place } from './trajectories.ts';

export type Part = EventOf<'assistant_turn'>['parts'][number] | { type: 'action'; id: string };

/** What a call, or a step without one, did. */
export interface Effects {
  edits: EventOf<'file_edit'>[];
  commits: EventOf<'commit'>[];
}

export interface Action extends Effects {
  id: string;
  call: EventOf<'tool_call'>;
  arguments: JsonObject;
  results: EventOf<'tool_result'>[];
  output: Part[];
}

export interface Step extends Effects {
  source: 'system' | 'user' | 'agent';
  eventIds: string[];
  parts: Part[];
  actions: Action[];
  responseId?: string | undefined;
  compaction?: EventOf<'compaction'>;
  /** What ATIF has no field for. */
  own: JsonObject;
}

export function stepOf({ actionIds }: Place, events: readonly CaptureEvent[]): Step {
  const eventIds = events.map(({ event_id }) => event_id);
  const step: Step = { source: 'system', eventIds, parts: [], actions: [], edits: [], commits: [], own: {} };
  const actions = new Map<string | null, Action>();
  for (const event of events) {
    switch (event.kind) {
      case 'user_turn':
        step.source = event.origin === 'injected' ? 'system' : 'user';
        step.own.origin = event.origin;
        step.parts = [...textPart(event.text), ...besidesText(event.parts)];
        break;
      case 'user_choice':
        step.source = 'user';
        step.own = { origin: 'choice', question: event.question, options: event.options };
        step.parts = textPart(event.answer);
        break;
      case 'compaction':
        step.compaction = event;
        break;
      case 'assistant_turn':
        step.source = 'agent';
        step.parts.push(...event.parts);
        break;
      case 'usage':
        step.source = 'agent';
        step.responseId ??= event.response_id ?? undefined;
        break;
      case 'tool_call': {
        const action = actionOf(actionIds[step.actions.length] as string, event);
        step.source = 'agent';
        step.actions.push(action);
        step.parts.push({ type: 'action', id: action.id });
        actions.set(event.call_id, action);
        break;
      }
      case 'tool_result': {
        const action = actions.get(event.call_id);
        action?.results.push(event);
        (action?.output ?? step.parts).push(...textPart(event.output), ...besidesText(event.parts));
        if (!action) step.own.result_of = event.call_id;
        break;
      }
      case 'file_edit':
        (actions.get(event.call_id) ?? step).edits.push(event);
        break;
      case 'commit':
        (actions.get(event.call_id) ?? step).commits.push(event);
    }
  }
  return step;
}

function actionOf(id: string, call: EventOf<'tool_call'>): Action {
  // ATIF takes only an object, and a patch or a script may be bare text.
  const wrapped = isJsonObject(call.args) ? call.args : call.args === null ? {} : { input: call.args };
  return { id, call, arguments: wrapped, results: [], output: [], edits: [], commits: [] };
}

const textPart = (text: string): Part[] => (text === '' ? [] : [{ type: 'text', text }]);
const besidesText = (parts: readonly Part[]): Part[] => parts.filter(({ type }) => type !== 'text');

/** `undefined` while no result has said. */
export function hasErrored({ results }: Action): boolean | undefined {
  const last = results.findLast(({ ok }) => ok !== null);
  return last && !last.ok;
}

export const refusalOf = ({ results }: Action): string | undefined =>
  results.findLast(({ user_feedback }) => user_feedback !== null)?.user_feedback ?? undefined;

/** For our own part of a step or an action. */
export function effectsOf({ edits, commits }: Effects, withDiffs: boolean): Record<string, object[] | undefined> {
  const shownEdits = edits.map(({ path, old_path, op, status, diff: { unified, ...counts } }) => ({
    ...{ path, old_path, op, status, ...counts },
    diff: withDiffs ? unified : undefined,
  }));
  return {
    edits: edits.length > 0 ? shownEdits : undefined,
    commits: commits.length > 0 ? commits.map(({ sha, branch }) => ({ sha, branch })) : undefined,
  };
}
