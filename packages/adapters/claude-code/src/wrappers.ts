// The tags that Claude Code puts around and beside a person's words.
import type { Part } from '@memscribe/core';

/** Either tag of a pair may carry an id. */
const OPENING = /^<(system-reminder|ide_opened_file|ide_selection)(?: [^<>]{0,80})?>/;
const CLOSING = /<\/(system-reminder|ide_opened_file|ide_selection)(?: [^<>]{0,80})?>$/;
const LONGEST_TAG = 120;

/** The text of `parts` without the reminders and editor context that stand before or after it. */
export function withoutWrappers(parts: readonly Part[]): string {
  return parts
    .map((part) => (part.type === 'text' ? unwrap(part.text) : ''))
    .filter((text) => text.trim() !== '')
    .join('\n');
}

export function unwrap(text: string): string {
  for (let rest = text; ; ) {
    const shorter = withoutOneWrapper(rest.trim());
    if (shorter === null) return rest === text ? text : rest.trim();
    rest = shorter;
  }
}

function withoutOneWrapper(text: string): string | null {
  const leading = OPENING.exec(text)?.[1];
  const end = leading ? text.indexOf(`</${leading}`) : -1;
  if (end >= 0) return text.slice(text.indexOf('>', end) + 1 || text.length);
  // One that opens in mid-line is the person's own mention of the tag.
  const trailing = CLOSING.exec(text.slice(-LONGEST_TAG))?.[1];
  const start = trailing ? text.lastIndexOf(`\n<${trailing}`) : -1;
  return start < 0 ? null : text.slice(0, start);
}

export function tagContent(text: string, tag: string): string {
  const start = text.indexOf(`<${tag}>`);
  const end = text.lastIndexOf(`</${tag}>`);
  return start >= 0 && end > start ? text.slice(start + tag.length + 2, end).trim() : '';
}
