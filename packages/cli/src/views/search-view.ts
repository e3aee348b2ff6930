import { type Hit, type HitSession, SEARCH_KINDS, type SearchResult } from '@memscribe/recall/search';
import { clip, printable, widthOf } from '../terminal.ts';
import type { Screen } from './screen.ts';
import { localTime } from './values.ts';

const INDENT = 2 + Math.max(...SEARCH_KINDS.map(({ length }) => length)) + 2;
const NARROWEST = 20;

export function renderHits({ sessions, hits }: SearchResult, screen: Screen): string {
  const groups = sessions.map((session) => {
    const own = hits.filter((hit) => hit.source === session.source && hit.session_id === session.session_id);
    return [...heading(session, own[0], screen), ...own.flatMap((hit) => hitLines(hit, screen)), ''].join('\n');
  });
  return groups.join('\n');
}

function heading(session: HitSession, best: Hit | undefined, { columns, paint }: Screen): string[] {
  const title = `${session.parent_session_id ? '[subagent] ' : ''}${session.title ?? '(untitled)'}`;
  const project = session.project?.split(/[\\/]/).findLast(Boolean);
  const facts = [localTime(best?.timestamp ?? session.ended_at), session.source, project, session.session_id];
  return [paint('bold', clip(title, columns)), paint('dim', printable(facts.filter(Boolean).join('  ')))];
}

function hitLines({ kind, snippet, highlights, retracted }: Hit, { columns, paint }: Screen): string[] {
  const note = retracted ? `[${retracted}] ` : '';
  const text = note + snippet;
  const marks = highlights.map(([start, end]) => [start + note.length, end + note.length] as const);
  return wrapped(text, Math.max(NARROWEST, columns - INDENT)).map(([from, to], index) => {
    let [line, at] = ['', from];
    for (const [start, end] of marks.filter(([start, end]) => start < to && end > from)) {
      const [first, last] = [Math.max(start, from), Math.min(end, to)];
      line += printable(text.slice(at, first)) + paint('yellow', printable(text.slice(first, last)));
      at = last;
    }
    const label = index === 0 ? paint('cyan', `  ${kind}`.padEnd(INDENT)) : ' '.repeat(INDENT);
    return (label + line + printable(text.slice(at, to))).trimEnd();
  });
}

/** The start and the end of each line. It breaks after a space where it has one. */
function wrapped(text: string, width: number): [number, number][] {
  if (width === Number.POSITIVE_INFINITY) return [[0, text.length]];
  const lines: [number, number][] = [];
  let [start, at, used] = [0, 0, 0];
  for (const character of text) {
    if (used + widthOf(character) > width) {
      const space = text.lastIndexOf(' ', at - 1);
      const end = space > start ? space + 1 : at;
      lines.push([start, end]);
      [start, used] = [end, widthOf(text.slice(end, at))];
    }
    used += widthOf(character);
    at += character.length;
  }
  return [...lines, [start, text.length]];
}
