import { type Counts, type ListedSession, type SessionSummary, tokensIn } from '@memscribe/store';
import type { Screen } from './screen.ts';
import { type Column, renderTable } from './table.ts';
import { localTime, roughly } from './values.ts';

export interface ListOptions {
  /** Each subagent gets a row, and a session's counts are then its own. */
  unfolds: boolean;
  namesPeople: boolean;
}

type Row = { session: SessionSummary; counts: Counts; at: string | null; branch: string; note: string };

export function renderSessions(sessions: readonly ListedSession[], options: ListOptions, screen: Screen): string {
  const columns: Column<Row>[] = [
    { heading: 'SESSION', cell: ({ session, branch }) => branch + session.short_id },
    { heading: 'LAST ACTIVE', cell: ({ at }) => localTime(at), spare: 1 },
    { heading: 'TOOL', cell: ({ session }) => session.source, spare: 2 },
    ...(options.namesPeople
      ? [{ heading: 'BY', cell: (row: Row) => row.session.captured_by, least: 8, spare: 3 }]
      : []),
    { heading: 'PROJECT', cell: ({ session }) => lastPart(session.project ?? ''), least: 8, spare: 4 },
    { heading: 'PROMPTS', cell: ({ counts }) => counts.prompts, isNumeric: true, spare: 6 },
    { heading: 'EDITS', cell: ({ counts }) => counts.edits, isNumeric: true, spare: 5 },
    { heading: 'TOKENS', cell: ({ counts }) => roughly(tokensIn(counts)), isNumeric: true, spare: 7 },
    { heading: 'TITLE', cell: ({ session, note }) => note + (session.title ?? '(untitled)'), least: 24 },
  ];
  return renderTable(sessions.flatMap(options.unfolds ? unfolded : folded), columns, screen);
}

function folded(session: ListedSession): Row[] {
  const { subagents, totals } = session;
  const ends = [session, ...subagents].flatMap(({ ended_at }) => ended_at ?? []).sort();
  const note = subagents.length > 0 ? `[+${subagents.length}] ` : session.parent_session_id ? '[subagent] ' : '';
  return [{ session, counts: totals, at: ends.at(-1) ?? null, branch: '', note }];
}

function unfolded(head: ListedSession): Row[] {
  return [head, ...head.subagents].map((session) => {
    return { session, counts: session.counts, at: session.ended_at, branch: session === head ? '' : '└ ', note: '' };
  });
}

/** It is enough for `--project`. */
const lastPart = (project: string): string => project.split(/[\\/]/).findLast(Boolean) ?? project;
