import { clip, printable, printableLines, type Style } from '../terminal.ts';
import type { Screen } from './screen.ts';
import type { Writer } from './transcript-view.ts';

export const LONGEST_GIST = 160;
const DIFF_STYLES: Record<string, Style> = { '+': 'green', '-': 'red', '@': 'dim' };

/** The transcript's lines are indented further than the label above them, so none can pass for one. */
export function textWriter({ columns, paint }: Screen): Writer {
  const diffLine = (line: string): string => {
    const style = DIFF_STYLES[line[0] ?? ''];
    return style ? paint(style, line) : line;
  };
  return {
    head: (title, facts) =>
      `${paint('bold', printable(title))}\n${facts.map(([label, text]) => `${paint('dim', label.padEnd(10))}${printable(text)}\n`).join('')}`,
    section: (label, text) => `\n${paint('bold', `── ${label} ${printable(text)} ──`)}\n`,
    block({ style, label, isSpeech, line = '', isGist, body, isDiff }, marks) {
      const marked = marks.length > 0 ? ` (${marks.join(', ')})` : '';
      const room = Math.max(20, Math.min(LONGEST_GIST, columns - `  ${label}${marked}  `.length));
      const text = isGist ? clip(line.trim(), room) : printable(line.trim());
      const heading = `${paint(style, label)}${marked && paint('dim', marked)}${text && `  ${text}`}`;
      const lines = body?.trim() ? printableLines(body.trimEnd()) : [];
      const indented = lines.map((each) => `${each && `    ${isDiff ? diffLine(each) : each}`}\n`);
      return `${isSpeech ? '\n' : '  '}${heading}\n${indented.join('')}`;
    },
  };
}
