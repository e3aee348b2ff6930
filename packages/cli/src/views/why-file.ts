// The answer for a whole file.
import type { FileSummary, OriginRange, WhyAnswer } from '@memscribe/recall/why';
import { counted } from '../output.ts';
import { clip, printable } from '../terminal.ts';
import type { Screen } from './screen.ts';
import { type Column, renderTable } from './table.ts';
import { closingOf, dayOf, decisionFields, field, labelsOf } from './why-parts.ts';

const LONGEST_REASON = 100;

const COLUMNS: Column<OriginRange>[] = [
  { heading: 'LINES', cell: ({ from, to }) => (to > from ? `${from}-${to}` : String(from)) },
  { heading: 'AGENT', cell: ({ origin }) => (origin ? [origin.source, ...labelsOf(origin)].join(', ') : '?') },
  { heading: 'SESSION', cell: ({ origin }) => origin?.session_id.slice(0, 13) ?? '', spare: 1 },
  { heading: 'DATE', cell: ({ origin, commit }) => dayOf(origin?.timestamp ?? commit?.committed_at ?? null), spare: 2 },
  { heading: 'COMMIT', cell: ({ commit }) => commit?.sha.slice(0, 8) ?? '', spare: 3 },
  { heading: 'PROMPT OR SUBJECT', cell: (range) => clip(reasonOf(range), LONGEST_REASON), least: 24 },
];

function reasonOf({ origin, commit }: OriginRange): string {
  const prompt = origin?.parent_prompt ?? origin?.prompt;
  return prompt ? `"${prompt.trim()}"` : (commit?.subject ?? '');
}

export function renderFile(answer: WhyAnswer, file: FileSummary, screen: Screen): string {
  const { lines, attributed, ranges, decisions, history } = file;
  const known =
    lines === 0 ? 'it has no text' : `an agent's edit is known for ${attributed} of ${counted(lines, 'line')}`;
  const list = (label: string, items: string[]): string =>
    items.map((item, at) => field(screen, at ? '' : label, item)).join('');
  const paragraphs = [
    `${screen.paint('bold', printable(answer.path))}: ${known}\n`,
    ranges.length > 0 ? renderTable(ranges, COLUMNS, screen) : '',
    decisions
      .map(({ decision, lines: count }) => {
        const facts = [decision.source, dayOf(decision.timestamp), counted(count, 'line')].filter(Boolean);
        return decisionFields(screen, decision, `(${facts.join(', ')})`);
      })
      .join(''),
    list('Authors', history?.authors.map(({ name, commits }) => `${name} (${counted(commits, 'commit')})`) ?? []) +
      list(
        'Goes with',
        history?.changedWith.map(({ path, commits }) => `${path} (${commits} of ${history.commits} commits)`) ?? [],
      ),
    ...closingOf(answer, screen),
  ];
  return paragraphs.filter(Boolean).join('\n');
}
