// Agent Trace 0.1.0: which conversation wrote which lines of a commit.
import { join } from 'node:path';
import { MemscribeError } from '@memscribe/core';
import { findSessions, type Session, type SessionFilter, type Store } from '@memscribe/store';
import { type BareEdit, ProjectEdits } from '@memscribe/store/query/edits';
import { sessionKey } from '@memscribe/store/query/sessions';
import { shownText } from '@memscribe/store/query/shown';
import { pathIn, type Repository } from '../../git/index.ts';
import { attribute, type Credit } from '../../why/index.ts';
import { outlineOf, type Sql } from '../atif/outline.ts';
import { compareText, jsonOf, NAMESPACE } from '../json.ts';
import { modelIdOf, sessionUrn, uuidOf } from './names.ts';
import { headOf, subjectOf, uncommitted, withLaterNames } from './revision.ts';

export interface TraceQuery {
  repository: Repository;
  /** Files, and folders that stand for what agents edited in them. None is the whole repository. */
  paths: readonly string[];
  /** Lines of other sessions are left out, and never handed to one that passes. */
  filter: SessionFilter;
  /** Memscribe's. */
  version: string;
}

export interface AgentTrace {
  /** One record, on one line. */
  text: string;
  files: number;
  /** How many of the files that were asked for have uncommitted changes. */
  changed: number;
}

export async function exportAgentTrace(store: Store, query: TraceQuery): Promise<AgentTrace> {
  const { repository, filter, version } = query;
  const head = await headOf(repository);
  const named = query.paths.map((path) => pathIn(repository, path));
  const isIn = (path: string, folder: string): boolean => folder === '' || `${path}/`.startsWith(`${folder}/`);
  const committed = [...head.blobs.keys()].sort(compareText);
  const missing = named.findIndex((folder) => !committed.some((path) => isIn(path, folder)));
  if (missing >= 0)
    throw new MemscribeError(
      'not_found',
      `${query.paths[missing]} is not committed in ${repository.top}, and a trace is of a commit`,
    );

  return store.engine.read(async (sql) => {
    const edits = await new ProjectEdits(sql, store, repository.top).find();
    const paths = edits.map(({ path }) => path);
    const edited = edits[0]
      ? await withLaterNames(repository, head, paths, edits[0].at ?? 0)
      : new Map<string, string[]>();
    const isWanted = (path: string): boolean =>
      named.includes(path) ||
      (edited.has(path.normalize()) && (named.length === 0 || named.some((folder) => isIn(path, folder))));
    const sessions = new Map((await findSessions(sql, filter)).map((session) => [sessionKey(session), session]));
    const modelOf = modelFinder(sql, store, sessions);

    const [files, ranges]: [object[], object[]] = [[], []];
    for (const path of committed.filter(isWanted)) {
      const subject = await subjectOf(repository, head, path);
      const formerPaths = async (): Promise<string[]> => edited.get(path.normalize()) ?? [];
      const credits = subject
        ? [...(await attribute(sql, store, join(repository.top, path), { ...subject, formerPaths }))]
        : [];
      const conversations = new Map<string, Conversation>();
      for (const { edit, match, ...range } of rangesOf(
        credits.filter(([, { edit }]) => sessions.has(sessionKey(edit))),
      )) {
        const model = await modelOf(edit);
        const conversation = conversationOf(edit, modelIdOf(model));
        const key = jsonOf(conversation);
        if (!conversations.has(key)) conversations.set(key, conversation);
        conversations.get(key)?.ranges.push(range);
        ranges.push({ path: shownText(store, path), ...range, match, model, episode_id: edit.id, status: edit.status });
      }
      if (conversations.size > 0)
        files.push({ path: shownText(store, path), conversations: [...conversations.values()] });
    }
    const record = {
      ...{ version: '0.1.0', timestamp: head.timestamp, vcs: { type: 'git', revision: head.sha } },
      ...{ tool: { name: 'memscribe', version }, files, metadata: { [NAMESPACE]: { ranges } } },
    };
    const id = uuidOf(`urn:memscribe:agent-trace:${jsonOf(record)}`);
    const changed = (await uncommitted(repository)).filter(isWanted).length;
    return { text: `${jsonOf({ ...record, id })}\n`, files: files.length, changed };
  });
}

type Range = { start_line: number; end_line: number };
type Conversation = { url: string; contributor: object; related: object[] | undefined; ranges: Range[] };

function conversationOf(
  { source, session_id, parent_session_id }: BareEdit,
  model_id: string | undefined,
): Conversation {
  const related = parent_session_id
    ? [{ type: 'parent_session', url: sessionUrn(source, parent_session_id) }]
    : undefined;
  return { url: sessionUrn(source, session_id), contributor: { type: 'ai', model_id }, related, ranges: [] };
}

/** Neighbouring lines that one edit wrote, on the same evidence. */
function rangesOf(credits: [number, Credit][]): (Range & Pick<Credit, 'edit' | 'match'>)[] {
  const ranges: ReturnType<typeof rangesOf> = [];
  for (const [line, { edit, match }] of credits.sort(([a], [b]) => a - b)) {
    const last = ranges.at(-1);
    if (last?.end_line === line - 1 && last.edit.id === edit.id && last.match === match) last.end_line = line;
    else ranges.push({ start_line: line, end_line: line, edit, match });
  }
  return ranges;
}

/** The model of the response that made an edit. A session may change models, and is read once. */
function modelFinder(
  sql: Sql,
  store: Store,
  sessions: ReadonlyMap<string, Session>,
): (edit: BareEdit) => Promise<string | undefined> {
  const known = new Map<Session, Map<string, string | undefined>>();
  return async (edit) => {
    const session = sessions.get(sessionKey(edit)) as Session;
    if (!known.has(session)) {
      const editors = (await outlineOf(sql, store, [session])).threads.get(session.session_id)?.editors ?? [];
      known.set(session, new Map([...editors].map(([eventId, { model }]) => [eventId, model])));
    }
    return known.get(session)?.get(edit.event_id);
  };
}
