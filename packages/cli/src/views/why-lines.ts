// The answer for a line or a range.
import { type ExplainedLine, groupsOf, type Origin, type WhyAnswer } from '@memscribe/recall/why';
import { clip, printable } from '../terminal.ts';
import type { Screen } from './screen.ts';
import { localTime } from './values.ts';
import { closingOf, commitFields, decisionFields, field } from './why-parts.ts';

const LONGEST_LINE = 400;
const RETRACTIONS = { rewind: 'the session was rewound past this edit', vanish: 'the edit has left its log' };

export function renderLines(answer: WhyAnswer, screen: Screen): string {
  const keyOf = ({ origin, commit, introduced }: ExplainedLine): string =>
    [origin?.episode_id, origin?.match, commit?.sha, introduced?.sha].join();
  const paragraphs = groupsOf(answer.lines, keyOf).map((lines) => paragraphOf(answer, lines, screen));
  return [...paragraphs, ...closingOf(answer, screen)].join('\n');
}

function paragraphOf({ path, notes }: WhyAnswer, lines: readonly ExplainedLine[], screen: Screen): string {
  const { line: from, origin, commit, introduced } = lines[0] as ExplainedLine;
  const to = lines.at(-1)?.line ?? from;
  const width = Math.min(screen.columns - 2, LONGEST_LINE);
  const isMerelyTouched = introduced !== null && introduced.sha !== commit?.sha;
  const uncommitted = notes.length > 0 ? '' : field(screen, 'Commit', 'none yet');
  return [
    `${screen.paint('bold', `${printable(path)}:${from}${to > from ? `-${to}` : ''}`)}\n`,
    ...lines.map(({ text }) => `  ${screen.paint('cyan', clip(text.replaceAll('\t', '  '), width))}\n`),
    '\n',
    origin ? originFields(screen, origin) : field(screen, 'Written by', "I don't know: no stored edit accounts for it"),
    isMerelyTouched ? commitFields(screen, 'Introduced', introduced) : '',
    commit ? commitFields(screen, isMerelyTouched ? 'Last change' : 'Commit', commit) : uncommitted,
  ].join('');
}

function originFields(screen: Screen, origin: Origin): string {
  const { source, model, session_id, parent_session_id, timestamp, match, retracted } = origin;
  const quoted = (label: string, text: string | null): string =>
    text?.trim() ? field(screen, label, `"${text.trim()}"`) : '';
  const who = [model ? `${source} (${model})` : source, localTime(timestamp)].filter(Boolean).join(', ');
  return [
    field(screen, 'Written by', who),
    field(screen, 'Session', parent_session_id ? `${session_id}, a subagent of ${parent_session_id}` : session_id),
    quoted('Prompt', parent_session_id ? origin.parent_prompt : origin.prompt),
    quoted('Task', parent_session_id && origin.prompt),
    ...origin.decisions.map((decision) => decisionFields(screen, decision)),
    quoted('Agent said', origin.said),
    field(screen, 'Match', match === 'moved' ? `moved from ${origin.path}` : match),
    origin.status === 'unconfirmed'
      ? field(screen, 'Unconfirmed', 'the log does not say that the edit was applied')
      : '',
    retracted ? field(screen, 'Retracted', RETRACTIONS[retracted]) : '',
  ].join('');
}
