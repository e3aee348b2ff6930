import type { ListedDecision, Outcome, QuotedDecision } from '@memscribe/recall/decisions';
import { counted } from '../output.ts';
import { printable, type Style } from '../terminal.ts';
import type { Screen } from './screen.ts';
import { localTime } from './values.ts';

export interface DecisionsView {
  namesPeople: boolean;
  /** The short form of each session's id. */
  sessions: ReadonlyMap<string, string>;
}

export const shortId = (id: string): string => id.slice(0, 8);

const INDENT = ' '.repeat(10);
const COLOURS: Record<Outcome['status'], Style> = { standing: 'green', superseded: 'yellow', retracted: 'red' };
const RETRACTIONS = { rewind: 'a rewind undid its turn', vanish: 'its turn is gone from the log' };
const SUPERSESSIONS = { 'rejected-later': 'rejected', 'banned-later': 'banned', 'chosen-later': 'chosen after all' };

/** Nothing is cut, since a quote that lacks its end may say something else. */
export function renderDecisions(decisions: readonly ListedDecision[], view: DecisionsView, { paint }: Screen): string {
  const namesProjects = new Set(decisions.map(({ project }) => project)).size > 1;
  const sourceOf = ({ timestamp, source, session_id, captured_by, project }: QuotedDecision): string =>
    [
      localTime(timestamp) || 'undated',
      `${source} ${view.sessions.get(session_id) ?? session_id}`,
      ...(view.namesPeople ? [captured_by] : []),
      ...(namesProjects && project !== null ? [project] : []),
    ].join(', ');
  const blocks = decisions.map((decision) => {
    const { id, is_ban, epitome, considered_options, outcome } = decision;
    const rejected = is_ban ? [] : considered_options.filter(({ chosen }) => !chosen).map(({ text }) => text);
    const lines = [
      `${paint('cyan', shortId(id))}  ${is_ban ? 'Ban: ' : ''}${paint('bold', `"${printable(epitome)}"`)}`,
      ...(rejected.length > 0 ? [`Turned down: ${printable(rejected.join('; '))}`] : []),
      paint('dim', printable(sourceOf(decision))),
      `${paint(COLOURS[outcome.status], outcome.status)}: ${printable(evidenceOf(outcome))}`,
      ...(outcome.status === 'superseded' ? [`  ${paint('dim', printable(sourceOf(outcome.by)))}`] : []),
    ];
    return `${lines.join(`\n${INDENT}`)}\n`;
  });
  return blocks.join('\n');
}

function evidenceOf(outcome: Outcome): string {
  if (outcome.status === 'retracted')
    return [RETRACTIONS[outcome.rule_id], localTime(outcome.timestamp)].filter(Boolean).join(', ');
  if (outcome.status === 'superseded') {
    const { option, rule_id, by } = outcome;
    return `${option} was ${SUPERSESSIONS[rule_id]} in ${shortId(by.id)}, "${by.epitome}"`;
  }
  const { lines } = outcome;
  if (!lines) return 'its checkout is not here, so its lines were not counted';
  if (lines.written === 0) return 'no lines are known to have come of it';
  const files = lines.files.length === 1 ? lines.files[0]?.path : counted(lines.files.length, 'file');
  return `${lines.remaining} of its ${counted(lines.written, 'line')} in ${files} ${lines.remaining === 1 ? 'is' : 'are'} still there`;
}
