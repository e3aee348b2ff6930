// Takes files into the store. Any number may work at once, on threads or on other machines.
import { DERIVATION, diskPort, readFileChunks } from '@memscribe/capture/staged';
import { type Adapter, type LogHandle, MemscribeError } from '@memscribe/core';
import { first, type Sql } from '../engines/engine.ts';
import { adapterOf, type Store } from '../open-store.ts';
import { decompress } from '../records/batches.ts';
import type { Gain } from '../rewrite/gain.ts';
import { mergeReading, type Refusal, withNews } from '../rewrite/merge.ts';
import { dropScraps } from '../rewrite/scraps.ts';
import { STRETCH_SIZE } from '../rewrite/stretch-size.ts';
import { type LogRow, type Seam, sessionsOf } from '../tables/logs.ts';
import { Append, type Stretch, type Tail } from './append.ts';
import {
  type FileRow,
  hasChanged,
  inspect,
  isGone,
  isUpToDate,
  type LogFile,
  listCompanions,
  saveFile,
} from './files.ts';
import { Lines, NotAnAppend } from './lines.ts';
import { type OpenFile, openFile, readWhole, redactedHints } from './read-whole.ts';

/** A file gives any number of these. */
export type IngestNews = LogHandle &
  ({ gain: Gain } | { refusal: Refusal } | { problem: string } | { readBytes: number });

export interface IngestOptions {
  /** The keys of all of this machine's logs, where they were all looked for. */
  present: ReadonlySet<string> | null;
  report(news: IngestNews): void;
  signal?: AbortSignal | undefined;
}

/** Each commit waits for the disk and leaves a piece of the search index, so small files share one. */
const MOST_FILES_IN_COMMIT = 200;
/** Where other writers keep getting there first. */
const MOST_ATTEMPTS = 3;

export class Ingester {
  readonly #store: Store;
  readonly #options: IngestOptions;
  #waiting: { append: Append; stretch: Stretch; attempt: number }[] = [];

  constructor(store: Store, options: IngestOptions) {
    this.#store = store;
    this.#options = options;
  }

  /** It may leave the file's last records for `flush`. Only a failure of the store is thrown. */
  async ingest({ source, path }: LogHandle, attempt = 1): Promise<void> {
    try {
      const file = inspect(this.#store, { source, path });
      await this.#ingest(file, attempt).catch((error) => {
        if (!(error instanceof NotAnAppend)) throw error;
        return this.#ingest(inspect(this.#store, file), MOST_ATTEMPTS);
      });
    } catch (error) {
      if (error instanceof MemscribeError && error.code === 'store') throw error;
      const { message } = error as Error;
      this.#options.report({
        source,
        path,
        problem: error instanceof MemscribeError ? message : `cannot store ${path}: ${message}`,
      });
    }
    const size = this.#waiting.reduce((sum, { stretch }) => sum + stretch.harvest.size, 0);
    if (size >= STRETCH_SIZE || this.#waiting.length >= MOST_FILES_IN_COMMIT) await this.flush();
  }

  async flush(): Promise<void> {
    while (this.#waiting.length > 0) {
      const waiting = this.#waiting.splice(0);
      const results = await this.#store.engine.write(async (sql) => {
        const each: (Gain | Refusal | null)[] = [];
        for (const { append, stretch } of waiting) each.push(await append.commit(sql, stretch).catch(unlessNoAppend));
        return each;
      });
      for (const [index, { append, attempt }] of waiting.entries()) {
        const result = results[index];
        if (result) this.#report(append.file, result);
        else await this.ingest(append.file, attempt + 1);
      }
    }
  }

  async #ingest(file: LogFile, attempt: number): Promise<void> {
    const store = this.#store;
    const adapter = adapterOf(store, file.source);
    const known = await store.engine.read((sql) => this.#lookUp(sql, file));
    if (known === 'up to date') return;
    const mayAppend = attempt < MOST_ATTEMPTS;
    if (mayAppend && known && 'seam' in known && (await this.#resume(file, adapter, known, attempt))) return;
    const open = await openFile(store, file, adapter);
    if (open.log.units || known || attempt > 1) return this.#mergeWhole(file, open);
    await this.#append(
      new Append(store, file, adapter, open.hints),
      new Lines(open.log.chunks, store.rules.redactor),
      attempt,
    );
    this.#reportDamage(file, open);
  }

  async #lookUp(sql: Sql, file: LogFile): Promise<'up to date' | LogRow | (Tail & { seam: Seam }) | undefined> {
    const store = this.#store;
    const row = await first<FileRow>(
      sql,
      'SELECT * FROM files WHERE machine = ? AND file = ?',
      store.machine,
      file.key,
    );
    if (isUpToDate(store, file, row)) return 'up to date';
    const log = await first<LogRow>(sql, 'SELECT * FROM logs WHERE file = ? ORDER BY id DESC LIMIT 1', file.key);
    const cursor =
      log && (await first<{ seam: string; state: Uint8Array }>(sql, 'SELECT * FROM cursors WHERE log = ?', log.id));
    // Another version's state may have another shape.
    if (!log || !cursor || log.derived_by !== DERIVATION) return log;
    const state = decompress(cursor.state).toString();
    return { log, sessions: await sessionsOf(sql, log.id), state, seam: JSON.parse(cursor.seam) };
  }

  /** Gives whether the file may have only grown. */
  async #resume(file: LogFile, adapter: Adapter, tail: Tail & { seam: Seam }, attempt: number): Promise<boolean> {
    const store = this.#store;
    const found = redactedHints(store, (await adapter.hints?.(file.path, diskPort)) ?? {});
    const hints = withNews(JSON.parse(tail.log.hints), found);
    if (file.size <= tail.seam.size || JSON.stringify(hints) !== tail.log.hints) return false;
    const lines = new Lines(readFileChunks(file.path, tail.seam.offset), store.rules.redactor, tail.seam);
    await this.#append(new Append(store, file, adapter, hints, tail), lines, attempt);
    return true;
  }

  async #append(append: Append, lines: Lines, attempt: number): Promise<void> {
    for await (const stretch of append.stretches(lines)) {
      if (stretch.isLast) return void this.#waiting.push({ append, stretch, attempt });
      const result = await this.#store.engine.write((sql) => append.commit(sql, stretch));
      this.#report(append.file, result);
      if (typeof result === 'string' || this.#options.signal?.aborted) return;
    }
  }

  async #mergeWhole(file: LogFile, open: OpenFile): Promise<void> {
    const store = this.#store;
    const { present, signal } = this.#options;
    const { readings, origin } = await readWhole(store, file, open);
    const refusals = new Set<Gain | Refusal>();
    // A database is merged some sessions at a time, and is marked as read with the last of them.
    // A log that may have been moved is left to be read again, by a sync that can tell.
    let { signature } = file;
    const isMoved = (key: string): boolean | null => {
      const verdict = isGone(store, key, present);
      if (verdict === null) signature = '';
      return verdict;
    };
    let done = 0;
    do {
      const isFirst = done === 0;
      const some = readings.slice(done, done + MOST_FILES_IN_COMMIT);
      done += some.length;
      const results = await store.engine.write(async (sql) => {
        const each: (Gain | Refusal)[] = [];
        const isOutdated = hasChanged(file, open.companions);
        const now = { ...origin, isOutdated, isGone: isMoved };
        if (isFirst && origin.form === 'document' && !isOutdated) await dropScraps(sql, file.key, readings);
        for (const reading of some) each.push(await mergeReading(sql, store, reading, now));
        for (const result of each) if (typeof result === 'string') refusals.add(result);
        if (done < readings.length || refusals.has('newer')) return each;
        const companions = listCompanions(file, open.companions);
        const policy = refusals.has('policy') ? store.policy.digest : null;
        await saveFile(sql, store, { file: file.key, signature, companions, policy });
        return each;
      });
      for (const result of results) this.#report(file, result);
    } while (done < readings.length && !signal?.aborted);
    this.#reportDamage(file, open);
  }

  #report({ source, path }: LogFile, result: Gain | Refusal): void {
    this.#options.report(
      typeof result === 'string' ? { source, path, refusal: result } : { source, path, gain: result },
    );
  }

  #reportDamage({ source, path }: LogFile, { log }: OpenFile): void {
    if (log.damage !== undefined)
      this.#options.report({ source, path, problem: `cannot read all of ${path}: ${log.damage}` });
  }
}

function unlessNoAppend(error: unknown): null {
  if (error instanceof NotAnAppend) return null;
  throw error;
}
