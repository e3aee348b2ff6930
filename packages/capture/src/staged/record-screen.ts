// A store derives events from redacted records, so an id that a user's pattern happens to match must stay in its record.
import { RecordDriver } from '@memscribe/adapter-kit';
import { type Adapter, type CaptureEvent, type Hints, isJsonObject, tryParseJson } from '@memscribe/core';
import { Redactor } from '@memscribe/redact';

/** A whole string, also in JSON within JSON. */
const QUOTED_WORD = /(?<=")[^"\\\s]{1,256}(?=\\{0,7}")/g;
/** These point to another record, which only a reader of the whole log turns into an event's id. */
const REFERENCE = /"(?:turn_?id|message_?id|(?:tool_?)?call_?id|\$rewindTo)": ?"([^"\\\s]{1,256})"/gi;
/** Characters for private use stand in for the ids meanwhile. */
const FIRST_STAND_IN = 0xf0000;
const STAND_IN = /\uE000([\u{F0000}-\u{FFFFD}])\uE000/gu;

/** Redacts a record, but for the strings that its events have as ids. Those leave with the events anyway. */
export function recordScreen(
  adapter: Adapter,
  hints: Hints,
  redactor: Redactor,
): (text: string, isJson: boolean) => string {
  return (text, isJson) => {
    const redact = (each: string): string => (isJson ? redactor.json(each) : redactor.text(each));
    const redacted = redact(text);
    if (redacted === text) return text;
    const ids = idsIn(text, adapter, hints).filter((id) => redactor.text(id) !== id);
    if (ids.length === 0) return redacted;
    const spared: string[] = [];
    const masked = text.replace(QUOTED_WORD, (word) => {
      if (redactor.text(word) === word) return word;
      // An adapter may join several of the tool's ids, or take the end off one.
      const id = ids.some((each) => each.includes(word)) ? word : ids.find((each) => word.startsWith(each));
      if (id === undefined) return word;
      return `\uE000${String.fromCodePoint(FIRST_STAND_IN + spared.push(id) - 1)}\uE000${word.slice(id.length)}`;
    });
    return redact(masked).replace(
      STAND_IN,
      (found, mark: string) => spared[(mark.codePointAt(0) ?? 0) - FIRST_STAND_IN] ?? found,
    );
  };
}

/** The record is read alone, so that the answer is the same wherever a sync began. */
function idsIn(text: string, adapter: Adapter, hints: Hints): string[] {
  const ids = new Set<string | null | undefined>();
  const builtIn = new Redactor();
  const record = tryParseJson(text);
  const named = [isJsonObject(record) && record.id, ...Array.from(text.matchAll(REFERENCE), ([, id]) => id)];
  for (const id of named) if (typeof id === 'string' && builtIn.text(id) === id) ids.add(id);
  const driver = new RecordDriver(adapter, { hints, raw: false }, (event) => {
    for (const id of idsOf(event)) ids.add(id);
  });
  driver.push([{ text, line: null, byte_offset: null }]);
  driver.flush();
  return [...ids].filter((id) => typeof id === 'string');
}

function idsOf(event: CaptureEvent): (string | null | undefined)[] {
  const common = [event.session_id, event.event_id, event.parent_id, event.timestamp];
  if (event.kind === 'session_start') {
    const { parent_session_id, parent_call_id, continues: from } = event;
    return [...common, parent_session_id, parent_call_id, from?.session_id, from?.event_id, from?.log_id];
  }
  if (event.kind === 'usage') return [...common, event.response_id];
  if (event.kind === 'rewind') return [...common, event.to_event_id];
  return 'call_id' in event ? [...common, event.call_id] : common;
}
