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
