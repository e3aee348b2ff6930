// A whole file at a glance.
import type { FileHistory } from '../git/index.ts';
import type { ExplainedLine, FileSummary, OriginRange } from './answer.ts';

export function summaryOf(all: readonly ExplainedLine[], history: FileHistory | null): FileSummary {
  const lines = all.filter(({ text }) => text.trim() !== '');
  const decisions = new Map<string, FileSummary['decisions'][number]>();
  for (const decision of lines.flatMap(({ origin }) => origin?.decisions ?? []))
    decisions.set(decision.id, { decision, lines: (decisions.get(decision.id)?.lines ?? 0) + 1 });
  return {
    lines: lines.length,
    attributed: lines.filter(({ origin }) => origin).length,
    ranges: groupsOf(lines, promptKeyOf).map(rangeOf),
    decisions: [...decisions.values()].sort((a, b) => b.lines - a.lines),
    history,
  };
}

/** Lines in a row with the same key. */
export function groupsOf(lines: readonly ExplainedLine[], keyOf: (line: ExplainedLine) => string): ExplainedLine[][] {
  const groups: ExplainedLine[][] = [];
  let last: string | undefined;
  for (const line of lines) {
    const key = line.text.trim() === '' && last !== undefined ? last : keyOf(line);
    if (key === last) groups.at(-1)?.push(line);
    else groups.push([line]);
    last = key;
  }
  return groups;
}

const promptKeyOf = ({ origin, introduced }: ExplainedLine): string =>
  origin ? [origin.session_id, origin.status, origin.retracted, origin.prompt].join('\n') : (introduced?.sha ?? '');

function rangeOf(lines: readonly ExplainedLine[]): OriginRange {
  const counts = new Map<ExplainedLine['introduced'], number>();
  for (const { introduced } of lines) counts.set(introduced, (counts.get(introduced) ?? 0) + 1);
  const [commit = null] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  const { line: from, origin } = lines[0] as ExplainedLine;
  return { from, to: lines.at(-1)?.line ?? from, origin, commit };
}
