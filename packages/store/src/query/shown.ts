// Stored values on their way out. A pattern that the user has added since they were stored holds for them too.
import { LONGEST_TITLE } from '../harvest/session-rows.ts';
import type { Store } from '../open-store.ts';

export function shownText<Text extends string | null>({ rules }: Store, text: Text): Text {
  return (text && rules.redactor.text(text)) as Text;
}

/** No pattern knows the half of a secret, so a word that was cut goes. */
export function shownTitle(store: Store, title: string | null): string | null {
  if (title === null || [...title].length < LONGEST_TITLE) return shownText(store, title);
  const hasPatterns = Boolean(store.options.rules?.redact?.patterns?.length);
  const text = shownText(store, title);
  return `${hasPatterns ? text.slice(0, text.lastIndexOf(' ') + 1) : text}…`;
}

export const isoTime = (time: number | null): string | null => (time === null ? null : new Date(time).toISOString());

/** `2026-03-01`, in this machine's time zone. */
export function localDay(time: number): string {
  return new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, -'T00:00:00.000Z'.length);
}
