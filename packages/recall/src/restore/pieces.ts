// The text that agents took out of a file.
import { dirname, resolve } from 'node:path';
import { MemscribeError } from '@memscribe/core';
import { findSessions, type SessionFilter, type Store } from '@memscribe/store';
import { type BareEdit, ProjectEdits } from '@memscribe/store/query/edits';
import { realPathOf } from '@memscribe/store/query/git-places';
import { RecordReader } from '@memscribe/store/query/record-events';
import { sessionKey } from '@memscribe/store/query/sessions';
import { editsOfFile } from './file-edits.ts';
import { hunksOf, removedBy } from './hunks.ts';
import { overwrittenBy } from './overwritten.ts';

export interface Piece extends Pick<BareEdit, 'source' | 'session_id' | 'timestamp' | 'path' | 'status'> {
  /** The start of its episode's id. A second piece of one edit ends in `.2`. */
  id: string;
  episode_id: string;
  /** The first two are a whole file. */
  kind: 'deleted' | 'overwritten' | 'removed';
  /** Where it began, if the log tells. */
  line: number | null;
  lines: number;
  /** How many `[REDACTED:…]` markers it holds. */
  redactions: number;
  text: string;
}

export interface PieceList {
  /** Newest first. */
  pieces: Piece[];
  /** The limit left some out. */
  has_more: boolean;
  /** How many edits deleted or replaced text that their logs do not show. */
  unknown: number;
}

/** `since` and `until` go by the edit's own time. */
export interface PieceQuery extends Pick<SessionFilter, 'source' | 'capturedBy' | 'since' | 'until'> {
  limit?: number | undefined;
}

const ID_LENGTH = 8;

export function listPieces(store: Store, file: string, query: PieceQuery = {}): Promise<PieceList> {
  const { source, capturedBy, since, until, limit = Number.POSITIVE_INFINITY } = query;
  const real = realPathOf(resolve(file));
  return store.engine.read(async (sql) => {
    const persons = capturedBy !== undefined && new Set((await findSessions(sql, { capturedBy })).map(sessionKey));
    const edits = (await editsOfFile(new ProjectEdits(sql, store, dirname(real)), real)).filter(
      (edit) =>
        (source === undefined || edit.source === source) &&
        (!persons || persons.has(sessionKey(edit))) &&
        (since === undefined || (edit.at ?? Number.NaN) >= since) &&
        (until === undefined || (edit.at ?? Number.NaN) < until),
    );
    const pieces: Piece[] = [];
    for (const edit of edits)
      if (pieces.length <= limit)
        for (const piece of await piecesOf(new RecordReader(sql, store), edit)) pieces.push(piece);
    return { pieces: pieces.slice(0, limit), has_more: pieces.length > limit, unknown: edits.filter(isUntold).length };
  });
}

/** The start of an id is enough. */
export function findPiece(store: Store, file: string, id: string): Promise<Piece> {
  const [start = '', ordinal = '1', ...rest] = id.toLowerCase().split('.');
  const real = realPathOf(resolve(file));
  return store.engine.read(async (sql) => {
    const found: Piece[] = [];
    for (const edit of await editsOfFile(new ProjectEdits(sql, store, dirname(real)), real)) {
      if (start === '' || rest.length > 0 || !edit.id.startsWith(start)) continue;
      const piece = (await piecesOf(new RecordReader(sql, store), edit))[Number(ordinal) - 1];
      if (piece) found.push(piece);
    }
    if (found.length === 1) return found[0] as Piece;
    const count = found.length === 0 ? 'no piece of this file begins' : `${found.length} pieces of this file begin`;
    throw new MemscribeError('not_found', `${count} with "${id}"; without an id, restore lists them`);
  });
}

async function piecesOf(records: RecordReader, edit: BareEdit): Promise<Piece[]> {
  const hunks = hunksOf(edit.diff.unified ?? '');
  const removed = hunks.map(removedBy).filter(({ text }) => text !== '');
  if (removed.length === 0) return [];
  const whole = edit.op === 'delete' ? null : await overwrittenBy(records, edit, hunks);
  const kind = edit.op === 'delete' ? 'deleted' : whole === null ? 'removed' : 'overwritten';
  const { id, source, session_id, timestamp, path, status } = edit;
  return (whole === null ? removed : [{ text: whole, line: 1 }]).map(({ text, line }, index) => ({
    id: id.slice(0, ID_LENGTH) + (index > 0 ? `.${index + 1}` : ''),
    ...{ episode_id: id, source, session_id, timestamp, path, status, kind, line },
    lines: text.split(/(?<=\n)/).length,
    redactions: text.split('[REDACTED:').length - 1,
    text,
  }));
}

const isUntold = ({ op, diff }: BareEdit): boolean =>
  op !== 'create' && diff.removed_lines === null && !diff.unified?.includes('\n-');
