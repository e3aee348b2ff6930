// What the store knows of a session without deriving it.
import { type Adapter, type CaptureEvent, isJsonObject, type Title, tryParseJson } from '@memscribe/core';
import { keyOf } from '../records/digests.ts';
import { type Entry, timeOf } from '../records/entries.ts';
import { COPIED_HISTORY } from '../records/relations.ts';

/** One for each log that tells of the session. */
export type SessionRow = {
  session_id: string;
  source: string;
  variant: string;
  tool_version: string | null;
  parent_session_id: string | null;
  /** The session that it was forked from, and whether it holds a copy of that one's history or of its parent's. */
  continues: string | null;
  has_copies: number;
  stand_in_rank: number;
  cwd: string | null;
  branch: string | null;
  worktree: string | null;
  repository: string | null;
  project: string | null;
  title: string | null;
  title_rank: number;
  started_at: number | null;
  ended_at: number | null;
  records: number;
  unknown_records: number;
  turns: number;
};

const TITLE_RANK = { none: 0, command: 1, prompt: 2, generated: 3, chosen: 4 } as const;
export const LONGEST_TITLE = 120;
const LONGEST_FOLDER = 1000;

export class SessionRows {
  /** Those that the added entries belong to. */
  readonly touched: Map<string, SessionRow> = new Map();
  /** As the logs name them. */
  readonly remotes: Map<string, string> = new Map();
  readonly #adapter: Adapter;
  readonly #known: ReadonlyMap<string, SessionRow>;

  constructor(adapter: Adapter, known: readonly SessionRow[]) {
    this.#adapter = adapter;
    this.#known = new Map(known.map((row) => [row.session_id, row]));
  }

  get(session: string): SessionRow | undefined {
    return this.touched.get(session) ?? this.#known.get(session);
  }

  add({ session, record, events }: Entry): void {
    const opening = events[0] as CaptureEvent;
    const row = this.touched.get(session) ?? { ...(this.#known.get(session) ?? emptyRow(session, opening)) };
    this.touched.set(session, row);
    row.records++;
    if (row.variant !== opening.variant || row.records === 1) {
      row.variant = opening.variant;
      row.stand_in_rank = this.#adapter.archive?.standInRank?.(row.variant) ?? 0;
    }
    const { cwd, git_branch, git_remote } = opening.project;
    row.cwd ??= cwd?.slice(0, LONGEST_FOLDER) ?? null;
    row.branch = git_branch ?? row.branch;
    if (git_remote !== null && row.project === null) this.remotes.set(session, git_remote);
    const time = timeOf(opening);
    if (time !== null) {
      row.started_at = Math.min(time, row.started_at ?? time);
      row.ended_at = Math.max(time, row.ended_at ?? time);
    }
    if (events.some((event) => event.kind === 'unknown')) row.unknown_records++;
    for (const event of events) this.#note(row, event, record.text);
  }

  #note(row: SessionRow, event: CaptureEvent, text: string | null): void {
    if (event.kind === 'session_start') {
      row.tool_version = event.tool_version;
      row.parent_session_id = event.parent_session_id && keyOf(event.parent_session_id);
      row.continues = event.continues && keyOf(event.continues.session_id);
    } else if (event.kind === 'assistant_turn') {
      row.turns++;
    } else if (event.kind === 'user_turn' && event.origin !== 'injected') {
      row.turns++;
      const rank = event.origin === 'command' ? TITLE_RANK.command : TITLE_RANK.prompt;
      if (row.title_rank < rank) entitle(row, event.text, rank);
    } else if (event.kind === 'metadata') {
      if (event.type === COPIED_HISTORY) row.has_copies = 1;
      const title = this.#titleIn(event.type, text);
      const rank = title?.isChosen ? TITLE_RANK.chosen : TITLE_RANK.generated;
      if (title && row.title_rank <= rank) entitle(row, title.text, rank);
    }
  }

  #titleIn(type: string, text: string | null): Title | null {
    const titles = this.#adapter.archive?.titles;
    const record = titles?.types.has(type) ? tryParseJson(text ?? '') : null;
    return isJsonObject(record) ? (titles?.read(record) ?? null) : null;
  }
}

function entitle(row: SessionRow, text: string, rank: number): void {
  const title = [
    ...text
      .slice(0, 4 * LONGEST_TITLE)
      .trim()
      .replace(/\s+/g, ' '),
  ]
    .slice(0, LONGEST_TITLE)
    .join('');
  if (title !== '') Object.assign(row, { title, title_rank: rank });
}

function emptyRow(session_id: string, { source, variant }: CaptureEvent): SessionRow {
  return {
    ...{ session_id, source, variant, tool_version: null, parent_session_id: null, continues: null },
    ...{ has_copies: 0, stand_in_rank: 0, cwd: null, branch: null, worktree: null, repository: null, project: null },
    ...{ title: null, title_rank: TITLE_RANK.none, started_at: null, ended_at: null },
    ...{ records: 0, unknown_records: 0, turns: 0 },
  };
}
