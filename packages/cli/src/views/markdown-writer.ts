// All of a transcript stands in code spans and fences.
import { codeSpan, ticksAround } from '@memscribe/recall/markdown';
import { clip, printableLines } from '../terminal.ts';
import { LONGEST_GIST } from './text-writer.ts';
import type { Writer } from './transcript-view.ts';

export const markdownWriter: Writer = {
  head: (title, facts) =>
    `# ${codeSpan(title)}\n\n${facts.map(([label, text]) => `- ${label}: ${codeSpan(text)}\n`).join('')}`,
  section: (label, text) => `\n## ${label} ${codeSpan(text)}\n`,
  block({ label, isSpeech, line = '', isGist, body, isDiff }, marks) {
    const marked = marks.length > 0 ? ` (${marks.join(', ')})` : '';
    const text = codeSpan(isGist ? clip(line.trim(), LONGEST_GIST) : line);
    const heading = `${isSpeech ? `### ${label}` : `**${label}**`}${marked}${text && ` ${text}`}`;
    return `\n${heading}\n${body?.trim() ? `\n${fenced(body, isDiff ? 'diff' : 'text')}` : ''}`;
  },
};

function fenced(untrusted: string, language: string): string {
  const text = printableLines(untrusted.trimEnd()).join('\n');
  const fence = ticksAround(text, 3);
  return `${fence}${language}\n${text}\n${fence}\n`;
}
