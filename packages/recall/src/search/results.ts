import type { SessionFilter, SessionSummary } from '@memscribe/store';
import type { PassageKind } from '@memscribe/store/query/search';
import type { Snippet } from './snippet.ts';

/** `since` and `until` go by the hit's own time. */
export interface SearchOptions extends SessionFilter {
  kinds?: readonly PassageKind[] | undefined;
  /** Only the sessions that edited this file or folder, and of their diffs only those. */
  file?: string | undefined;
  /** The most hits. With a limit, a session gives only its best three, unless `sessions` names it. */
  limit?: number | undefined;
}

export interface Hit extends Snippet {
  source: string;
  session_id: string;
  event_id: string;
  timestamp: string | null;
  kind: PassageKind;
  /** Of a diff. */
  path: string | null;
  retracted: 'rewound' | 'vanished' | null;
}

export type HitSession = Pick<
  SessionSummary,
  'source' | 'session_id' | 'parent_session_id' | 'title' | 'project' | 'captured_by' | 'started_at' | 'ended_at'
>;

export interface SearchResult {
  /** Grouped by session, with the best first. */
  hits: Hit[];
  sessions: HitSession[];
  /** `any` where nothing had all the words. */
  matched: 'all' | 'any';
  /** The index has matches that were not looked at. */
  has_more: boolean;
  /** `latest` where there were too many matches to rank those of older sessions too. */
  ranked: 'all' | 'latest';
  /** Too common to be in a PostgreSQL index. */
  ignored_words: string[];
  is_query_cut: boolean;
}
