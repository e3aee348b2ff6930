import { isNode, MemscribeError } from '@memscribe/core';
import { findSessions, type TranscriptItem, transcriptOf } from '@memscribe/store';
import { passageOf } from '@memscribe/store/query/search';
import { z } from 'zod';
import { escaped, MOST_CHARACTERS } from '../quoted.ts';
import { ALL_PROJECTS, defineTool, projectOf, type Tool } from '../tool.ts';

/** The rest of an answer is for the session itself. */
const PAGE_CHARACTERS = MOST_CHARACTERS - 4000;
const LONGEST = { prompt: 3900, reply: 3900, diff: 1500, command: 400, output: 600 } as const;
const TURNS_BEFORE = 3;
const MOST_SUBAGENTS = 20;

type Turn = { index: number; event_id: string; [more: string]: unknown };

export const readSessionTool: Tool = defineTool(
  'read_session',
  "A page of one past session's turns, in order: prompts, replies, commands, their output, and diffs.",
  {
    session_id: z.string().min(1).describe('As another tool gave it.'),
    around: z.string().optional().describe('An event_id. The page begins just before it.'),
    from: z.int().min(0).default(0).describe('The index of the first turn, such as the "next" of the page before.'),
    limit: z.int().min(1).max(100).default(30),
    source: z.string().optional().describe('Needed only where two agents have the same session id.'),
    ...ALL_PROJECTS,
  },
  (input, context) =>
    context.store.engine.read(async (sql) => {
      const { session, items } = await transcriptOf(sql, context.store, input.session_id, input.source);
      const { source, session_id, title, project, started_at, parent_session_id } = session;
      const inScope = await findSessions(sql, { sessions: [session_id], source, project: projectOf(input, context) });
      if (!inScope.some((each) => each.session_id === session_id))
        throw new MemscribeError('not_found', "that session is not one of the current project's");
      const { turns, next } = await pageOf(turnsIn(items, session_id), input);
      const subagents = session.subagents.slice(0, MOST_SUBAGENTS).map((each) => each.session_id);
      return {
        data: { source, session_id, title, project, started_at, parent_session_id, subagents, turns, next },
        remarks: [
          ...(next === null ? [] : [`the session goes on; from ${next} gives the next page`]),
          ...(turns.some((turn) => turn.is_cut) ? ['the middle of each turn that says "is_cut" is left out'] : []),
          ...(session.subagents.length > MOST_SUBAGENTS
            ? [`only the first ${MOST_SUBAGENTS} subagents are named`]
            : []),
        ],
      };
    }),
);

async function* turnsIn(items: AsyncIterable<TranscriptItem[]>, session: string): AsyncGenerator<Turn> {
  let index = 0;
  for await (const some of items)
    for (const item of some) {
      if (isNode(item) || item.session_id !== session) continue;
      const passage = passageOf(item);
      if (!passage) continue;
      const { kind } = passage;
      const whole = item.kind === 'file_edit' ? `${item.path}\n${item.diff.unified ?? ''}` : passage.text;
      const half = LONGEST[kind] / 2;
      const isCut = whole.length > 2 * half;
      yield {
        ...{ index: index++, event_id: item.event_id, timestamp: item.timestamp, kind },
        origin: item.kind === 'user_turn' ? item.origin : undefined,
        name: item.kind === 'tool_call' ? item.name : undefined,
        failed: (item.kind === 'tool_result' && item.ok === false) || undefined,
        retracted: item.undone ?? undefined,
        is_cut: isCut || undefined,
        text: isCut ? `${whole.slice(0, half)}\n…\n${whole.slice(-half)}`.toWellFormed() : whole,
      };
    }
}

async function pageOf(
  all: AsyncIterable<Turn>,
  { around, from, limit }: { around?: string | undefined; from: number; limit: number },
): Promise<{ turns: Turn[]; next: number | null }> {
  let turns: Turn[] = [];
  let hasBegun = around === undefined;
  const fits = (some: Turn[]): boolean =>
    some.length <= limit && escaped(JSON.stringify(some)).length <= PAGE_CHARACTERS;
  for await (const turn of all) {
    if (hasBegun) {
      if (turn.index < from) continue;
      if (turns.length > 0 && !fits([...turns, turn])) return { turns, next: turn.index };
      turns.push(turn);
    } else {
      turns = [...turns.slice(-TURNS_BEFORE), turn];
      hasBegun = turn.event_id === around;
      while (hasBegun && turns.length > 1 && !fits(turns)) turns.shift();
    }
  }
  if (!hasBegun) throw new MemscribeError('not_found', 'the session has no turn with that event_id');
  return { turns, next: null };
}
