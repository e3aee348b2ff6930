import type { CaptureEvent } from '@memscribe/core';
import type { Session, SessionFilter, Store } from '@memscribe/store';
import { RecordReader } from '@memscribe/store/query/record-events';
import { IndexQuery, type Match, passageOf, type Term } from '@memscribe/store/query/search';
import { rewoundStretches, Scope, type Sql } from '@memscribe/store/query/search-scope';
import { isoTime, shownText, shownTitle } from '@memscribe/store/query/shown';
import { type FileFilter, fileFilterOf } from './file-filter.ts';
import { parseQuery } from './query.ts';
import { rankedRounds } from './ranking.ts';
import type { Hit, HitSession, SearchOptions, SearchResult } from './results.ts';
import { type Snippet, snippetOf } from './snippet.ts';

const DEFAULT_LIMIT = 10;
/** So that one long session does not push out all others. */
const HITS_PER_SESSION = 3;

interface Search {
  sql: Sql;
  store: Store;
  options: SearchOptions;
  scope: Scope;
  reader: RecordReader;
  file: FileFilter | null;
}

type Found = Snippet & { match: Match; event: CaptureEvent; isVanished: boolean };

export function search(store: Store, text: string, options: SearchOptions = {}): Promise<SearchResult> {
  const { terms, loose, isCut } = parseQuery(text);
  return store.engine.read(async (sql) => {
    const reader = new RecordReader(sql, store);
    const file = options.file === undefined ? null : await fileFilterOf(sql, options.file);
    const scope = await Scope.of(sql, { ...options, project: options.project ?? file?.project }, file?.editors);
    const context = { sql, store, options, scope, reader, file };
    const strict = await IndexQuery.of(sql, terms, 'all');
    let best = await bestOf(context, strict, strict.terms.length);
    const isLoose = best.groups.length === 0 && loose.length > 1;
    if (isLoose) best = await bestOf(context, await IndexQuery.of(sql, loose, 'any'), 1);
    const groups = [];
    for (const group of best.groups) groups.push(await shown(context, group));
    const ignored = terms.filter((term) => !strict.terms.includes(term));
    return {
      hits: groups.flatMap(({ hits }) => hits),
      sessions: groups.map(({ session }) => session),
      matched: isLoose && groups.length > 0 ? 'any' : 'all',
      has_more: best.hasMore,
      ranked: best.isPartial ? 'latest' : 'all',
      ignored_words: ignored.map(([typed = '']) => shownText(store, typed)),
      is_query_cut: isCut,
    };
  });
}

/** Session by session, in the order of their best hits. */
async function bestOf(
  context: Search,
  query: IndexQuery,
  termsNeeded: number,
): Promise<{ groups: Found[][]; hasMore: boolean; isPartial: boolean }> {
  const { scope, options } = context;
  const { limit = DEFAULT_LIMIT, kinds, sessions } = options;
  const most = sessions?.length || limit === Number.POSITIVE_INFINITY ? limit : HITS_PER_SESSION;
  const logs = scope.isEverything ? undefined : await scope.logs();
  const groups = new Map<string, Found[]>();
  const takenOfLog = new Map<number, number>();
  let [taken, hasMore] = [0, false];
  for await (const { matches, isPartial } of rankedRounds(query, { logs, kinds }, scope)) {
    for (const match of matches) {
      if (taken >= limit) return { groups: [...groups.values()], hasMore: true, isPartial };
      const isFull = (takenOfLog.get(match.log) ?? 0) >= most;
      hasMore ||= isFull;
      const found = isFull ? null : await foundAt(context, match, query.terms, termsNeeded);
      if (!found) continue;
      const key = `${found.event.source} ${found.event.session_id}`;
      groups.set(key, groups.get(key) ?? []);
      groups.get(key)?.push(found);
      takenOfLog.set(match.log, (takenOfLog.get(match.log) ?? 0) + 1);
      taken++;
    }
  }
  return { groups: [...groups.values()], hasMore, isPartial: false };
}

/** The event behind a match, unless a filter that the index cannot apply rules it out. */
async function foundAt(
  { store, options, scope, reader, file }: Search,
  match: Match,
  terms: readonly Term[],
  termsNeeded: number,
): Promise<Found | null> {
  const { log, record, kind } = match;
  if (!(await scope.has(log))) return null;
  const holds = (event: CaptureEvent): boolean => passageOf(event)?.kind === kind;
  const [{ events = [], isVanished = false } = {}] = await reader.around(log, record, { holds });
  const isOtherFile = (event: CaptureEvent): boolean =>
    event.kind === 'file_edit' && !(file?.covers(event.path) ?? true);
  const texts = events
    .filter((event) => holds(event) && !isOtherFile(event))
    .map((event) => ({ event, text: passageOf(event)?.text ?? '' }));
  const all = texts.map(({ event, text }) => ({ event, ...snippetOf(text, terms) }));
  const most = Math.max(...all.map(({ termsFound }) => termsFound));
  // The index still has the words that a newer pattern of the user's hides, and has a call's files as one text.
  const mayHide =
    Boolean(store.options.rules?.redact?.patterns?.length) && texts.some(({ text }) => text.includes('[REDACTED:'));
  const mayBeOthers = events.some(isOtherFile);
  if ((mayHide || mayBeOthers) && most < termsNeeded) return null;
  for (const { event, snippet, highlights } of all.filter(({ termsFound }) => termsFound === most)) {
    const passes = isInTime(event, options) && (await scope.has(log, event.session_id));
    if (passes) return { match, event, isVanished, snippet, highlights };
  }
  return null;
}

/** An event without a time goes by its session's. */
function isInTime({ timestamp }: CaptureEvent, { since, until }: SessionFilter): boolean {
  const time = Date.parse(timestamp ?? '');
  return !(since !== undefined && time < since) && !(until !== undefined && time >= until);
}

async function shown({ sql, store, scope }: Search, group: Found[]): Promise<{ session: HitSession; hits: Hit[] }> {
  const { source, session_id } = (group[0] as Found).event;
  const session: Session = await scope.session(source, session_id);
  const rewound = await rewoundStretches(sql, session);
  const isRewound = ({ log, record }: Match): boolean =>
    rewound.some((each) => each.log === log && each.lowest <= record && record < each.end);
  const hits = group.map(
    ({ match, event, isVanished, snippet, highlights }): Hit => ({
      ...{ source, session_id, event_id: event.event_id, timestamp: event.timestamp, kind: match.kind },
      ...{ path: event.kind === 'file_edit' ? event.path : null, snippet, highlights },
      retracted: isVanished ? 'vanished' : isRewound(match) ? 'rewound' : null,
    }),
  );
  return {
    hits,
    session: {
      ...{ source, session_id, parent_session_id: session.parent_session_id, title: shownTitle(store, session.title) },
      ...{ project: shownText(store, session.project), captured_by: shownText(store, session.captured_by) },
      ...{ started_at: isoTime(session.started_at), ended_at: isoTime(session.ended_at) },
    },
  };
}
