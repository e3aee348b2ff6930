/** Too short, and of too few kinds of character, to shelter a secret. */
export const LABEL: RegExp = /^[a-z\d][a-z\d-]{0,29}$/;
export const MARKER: RegExp = /\[REDACTED:([a-z\d][a-z\d-]{0,29})\]/g;

export function markerOf(label: string): string {
  return `[REDACTED:${label}]`;
}

export function withoutMarkers(text: string): string {
  return text.includes('[REDACTED:') ? text.replace(MARKER, '') : text;
}
