const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, magenta: 35, cyan: 36 } as const;

export type Style = keyof typeof STYLES;
export type Paint = (style: Style, text: string) => string;

export function painterFor(env: NodeJS.ProcessEnv): Paint {
  const isPlain = Boolean(env.NO_COLOR) || env.TERM === 'dumb';
  return (style, text) => (isPlain ? text : `\x1b[${STYLES[style]}m${text}\x1b[0m`);
}

/** Untrusted text as one line that can neither command the terminal nor reorder what is around it. */
export function printable(text: string): string {
  return text.replace(/[\t-\r\u2028\u2029]+/g, ' ').replace(/[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu, '\uFFFD');
}

/** The same for text of several lines, which keeps its tabs. */
export function printableLines(text: string): string[] {
  return text.split(/\r\n|[\n-\r\u2028\u2029]/).map((line) => line.split('\t').map(printable).join('\t'));
}

const ASCII = /^[ -~]*$/;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;
/** Emoji, and the blocks of Chinese, Japanese, Korean and full-width forms. */
const WIDE =
  /[\p{Emoji_Presentation}\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFE30-\uFE6F\uFF00-\uFF60\uFFE0-\uFFE6\u{20000}-\u{3FFFD}]/u;

/** The columns that printable text takes. */
export function widthOf(text: string): number {
  if (ASCII.test(text)) return text.length;
  let width = 0;
  for (const character of text) width += ZERO_WIDTH.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
  return width;
}

/** Untrusted text as one line of at most `width` columns. */
export function clip(text: string, width: number): string {
  const line = printable(text.slice(0, 4 * width + 1));
  if (widthOf(line) <= width && text.length <= 4 * width) return line;
  let [kept, room] = ['', width - 1];
  for (const character of line) {
    room -= widthOf(character);
    if (room < 0) break;
    kept += character;
  }
  return `${kept}…`;
}
