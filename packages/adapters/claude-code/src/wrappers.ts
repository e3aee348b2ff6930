// The tags that Claude Code puts around and beside a person's words.
import type { Part } from '@memscribe/core';

const WRAPPERS = ['system-reminder', 'ide_opened_file', 'ide_selection'].map((tag) => ({
  open: `<${tag}>`,
  close: `</${tag}>`,
}));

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
  for (const { open, close } of WRAPPERS) {
    const end = text.startsWith(open) ? text.indexOf(close) : -1;
    if (end >= 0) return text.slice(end + close.length);
    // One in mid-line is the person's own mention of the tag.
    const start = text.endsWith(close) ? text.lastIndexOf(`\n${open}`) : -1;
    if (start >= 0) return text.slice(0, start);
  }
  return null;
}

export function tagContent(text: string, tag: string): string {
  const [start, end] = [text.indexOf(`<${tag}>`), text.lastIndexOf(`</${tag}>`)];
  return start >= 0 && end > start ? text.slice(start + tag.length + 2, end).trim() : '';
}
