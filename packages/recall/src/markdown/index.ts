// Untrusted text in Markdown. Escaping would not do, since renderers make links of bare addresses.

/** One line of code, without what could command a terminal. Empty for no text. */
export function codeSpan(untrusted: string): string {
  const oneLine = untrusted.replace(/\s+/g, ' ').trim();
  // Some renderers take no longer run of backticks than this for the edge of a span.
  const text = oneLine.replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD').replace(/`{30}(?=`)/g, '$& ');
  const ticks = ticksAround(text, 1);
  const space = ticks.length > 1 ? ' ' : '';
  return text && `${ticks}${space}${text}${space}${ticks}`;
}

/** More backticks than any run inside. */
export function ticksAround(text: string, least: number): string {
  let count = least;
  for (const [run] of text.matchAll(/`+/g)) count = Math.max(count, run.length + 1);
  return '`'.repeat(count);
}
