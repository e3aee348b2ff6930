// The sessions that edited a file. A diff is indexed with its path, so the index names the records to look at.
import { existsSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import type { CaptureEvent } from '@memscribe/core';
import type { RecordReader } from '@memscribe/store/query/record-events';
import { IndexQuery, placeOf, type Sql } from '@memscribe/store/query/search';

/** A file that is named from here stands for the same in every checkout of its project. Any other name is a part of a path. */
export function locateFile(file: string): { path: string; project?: string } {
  if (!isAbsolute(file) && !/^\.{1,2}(?:$|[\\/])/.test(file)) return { path: file };
  const path = resolve(file);
  const { worktree } = placeOf(path);
  return existsSync(join(worktree, '.git')) && worktree !== path
    ? { path: relative(worktree, path), project: worktree }
    : { path };
}

const withSlashes = (path: string): string => `/${path.normalize()}/`.replace(/[\\/]+/g, '/');

export class FileFilter {
  readonly #path: string;
  readonly #reader: RecordReader;
  /** The records that are still to be looked at, and the sessions that were found in the others. */
  readonly #logs: Map<number, { records: number[]; editors: Set<string> }> = new Map();

  private constructor(path: string, reader: RecordReader) {
    this.#path = withSlashes(path);
    this.#reader = reader;
  }

  static async of(sql: Sql, reader: RecordReader, path: string): Promise<FileFilter> {
    const filter = new FileFilter(path, reader);
    const query = await IndexQuery.of(sql, [[path]], 'all');
    for (const { log, record } of await query.matches({ kinds: ['diff'] }, false)) {
      const known = filter.#logs.get(log) ?? { records: [], editors: new Set() };
      filter.#logs.set(log, known);
      known.records.push(record);
    }
    return filter;
  }

  mayHave(log: number): boolean {
    return this.#logs.has(log);
  }

  /** Whether it is an edit of the file, or anything but an edit in a session that made one. */
  async admits(log: number, event: CaptureEvent): Promise<boolean> {
    if (event.kind === 'file_edit') return this.#isEdit(event);
    const { records = [], editors = new Set() } = this.#logs.get(log) ?? {};
    while (!editors.has(event.session_id) && records.length > 0) {
      const holds = ({ kind }: CaptureEvent): boolean => kind === 'file_edit';
      const [found] = await this.#reader.around(log, records.pop() as number, { holds });
      for (const each of found?.events ?? []) if (this.#isEdit(each)) editors.add(each.session_id);
    }
    return editors.has(event.session_id);
  }

  #isEdit(event: CaptureEvent): boolean {
    return event.kind === 'file_edit' && event.status !== 'failed' && withSlashes(event.path).includes(this.#path);
  }
}
