// What an agent said as it made an edit, and which model it was.
import type { CaptureEvent } from '@memscribe/core';
import type { Sql } from '../engines/engine.ts';
import { QUARTER_MS } from '../harvest/tallies.ts';
import type { Store } from '../open-store.ts';
import { keyOf } from '../records/digests.ts';
import type { BareEdit } from './edits.ts';
import { RecordReader } from './record-events.ts';
import { shownText } from './shown.ts';

export interface Remark {
  /** Its last words before the edit, in the same turn. */
  said: string | null;
  model: string | null;
}

/** In records. Most edits follow the words at once, and what was said much earlier was about something else. */
const REACHES = [4, 24];

/** For one question, as it keeps the batches that it has opened. */
export class Remarks {
  readonly #sql: Sql;
  readonly #store: Store;
  readonly #reader: RecordReader;

  constructor(sql: Sql, store: Store) {
    this.#sql = sql;
    this.#store = store;
    this.#reader = new RecordReader(sql, store);
  }

  async on(edit: BareEdit): Promise<Remark> {
    const holds = ({ kind }: CaptureEvent): boolean => kind === 'file_edit';
    for (const before of REACHES) {
      const records = await this.#reader.around(edit.log, edit.record, { before, holds });
      const own = records.flatMap(({ events }) => events).filter((each) => keyOf(each.session_id) === edit.session_id);
      const named = own.findIndex(({ event_id }) => keyOf(event_id) === edit.event_id);
      const last = own.slice(0, Math.max(0, named < 0 ? own.findLastIndex(holds) : named)).findLast(isSpeech);
      if (last?.kind === 'assistant_turn') return { said: last.text, model: last.model ?? (await this.#modelOf(edit)) };
      if (last) break;
    }
    return { said: null, model: await this.#modelOf(edit) };
  }

  /** Where the session used only one at that time. */
  async #modelOf({ log, session_id, at }: BareEdit): Promise<string | null> {
    const rows = await this.#sql.all<{ model: string; quarter: number }>(
      "SELECT model, quarter FROM tallies WHERE log = ? AND session_id = ? AND model <> ''",
      ...[log, session_id],
    );
    const then = rows.filter(({ quarter }) => at !== null && quarter === Math.floor(at / QUARTER_MS));
    const [model = null, another] = new Set((then.length > 0 ? then : rows).map((row) => row.model));
    return another === undefined ? shownText(this.#store, model) : null;
  }
}

const isSpeech = (event: CaptureEvent): boolean =>
  (event.kind === 'assistant_turn' && event.text.trim() !== '') ||
  (event.kind === 'user_turn' && event.origin !== 'injected');
