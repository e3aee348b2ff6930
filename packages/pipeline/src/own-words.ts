import type { CaptureEvent } from '@memscribe/core';

/** What a person typed in this event, if anything: a prompt, a command's arguments, or the reason for a refusal. */
export function ownWords(event: CaptureEvent): string | null {
  if (event.kind === 'tool_result') return event.user_feedback;
  if (event.kind !== 'user_turn') return null;
  if (event.origin === 'human') return event.text;
  return event.command === 'slash' || event.command === 'local' ? event.text.replace(/^\S*\s*/, '') : null;
}
