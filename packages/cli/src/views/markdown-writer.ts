// All of a transcript stands in code spans and fences. Escaping would not do: renderers make links of bare addresses.
import { clip, printable, printableLines } from '../terminal.ts';
import { LONGEST_GIST } from './text-writer.ts';
import type { Writer } from './transcript-view.ts';

export const markdownWriter: Writer = {
  head: (title, facts) => `# ${span(title)}\n\n${facts.map(([label, text]) => `- ${label}: ${span(text)}\n`).join('')}`,
  section: (label, text) => `\n## ${label} ${span(text)}\n`,
  block({ label, isSpeech, line = '', isGist, body, isDiff }, marks) {
    const marked = marks.length > 0 ? ` (${marks.join(', ')})` : '';
    const text = span(isGist ? clip(line.trim(), LONGEST_GIST) : line);
    const heading = `${isSpeech ? `### ${label}` : `**${label}**`}${marked}${text && ` ${text}`}`;
    return `\n${heading}\n${body?.trim() ? `\n${fenced(body, isDiff ? 'diff' : 'text')}` : ''}`;
  },
};

function span(untrusted: string): string {
  // Some renderers take no longer run than this for the edge of a span.
  const text = printable(untrusted).trim().replace(/`{30}/g, '$& ');
  const ticks = ticksAround(text, 1);
  const space = ticks.length > 1 ? ' ' : '';
  return text && `${ticks}${space}${text}${space}${ticks}`;
}

function fenced(untrusted: string, language: string): string {
  const text = printableLines(untrusted.trimEnd()).join('\n');
  const fence = ticksAround(text, 3);
  return `${fence}${language}\n${text}\n${fence}\n`;
}

/** More backticks than any run inside. */
function ticksAround(text: string, least: number): string {
  let count = least;
  for (const [run] of text.matchAll(/`+/g)) count = Math.max(count, run.length + 1);
  return '`'.repeat(count);
}
