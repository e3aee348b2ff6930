import { listDecisions, type QuotedDecision } from '@memscribe/recall/decisions';
import { z } from 'zod';
import { ALL_PROJECTS, defineTool, projectOf, type Tool } from '../tool.ts';

type Decision = Pick<
  QuotedDecision,
  'id' | 'epitome' | 'is_ban' | 'considered_options' | 'timestamp' | 'source' | 'session_id' | 'event_id'
>;

/** A decision never comes without its date and its source. */
export function citation(decision: Decision): object {
  const { id, epitome, is_ban, considered_options, timestamp, source, session_id, event_id } = decision;
  return { id, quote: epitome, date: timestamp ?? 'unknown', source, session_id, event_id, is_ban, considered_options };
}

export const decisionsTool: Tool = defineTool(
  'decisions',
  'The decisions and bans that people voiced in past sessions, newest first, each quoted with its date, its source and ' +
    'what became of it. They are found by rules, and an old one may no longer hold: weigh it, and ask when in doubt.',
  {
    only_bans: z.boolean().optional(),
    include_overturned: z.boolean().optional().describe('Also those that were retracted or superseded.'),
    limit: z.int().min(1).max(50).default(20),
    offset: z.int().min(0).default(0),
    ...ALL_PROJECTS,
  },
  async (input, context) => {
    const { only_bans: onlyBans, include_overturned, limit, offset } = input;
    const { decisions, total } = await listDecisions(context.store, {
      ...{ project: projectOf(input, context), onlyBans, onlyStanding: !include_overturned, limit: offset + limit },
    });
    const page = decisions.slice(offset).map(({ outcome, ...decision }) => ({
      ...citation(decision),
      project: decision.project,
      outcome: outcome.status === 'superseded' ? { ...outcome, by: citation(outcome.by) } : outcome,
    }));
    const remarks = total > decisions.length ? [`there are ${total}; offset ${decisions.length} gives the next`] : [];
    return { data: { decisions: page, total }, remarks };
  },
);
