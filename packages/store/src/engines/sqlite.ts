import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { loadSqlite } from '@memscribe/capture/staged';
import { type Engine, first, oneAtATime, type Sql, storeError, type Work } from './engine.ts';
import { APPLICATION_ID, hasWal, isWritable } from './sqlite-file.ts';
import { type Database, SqliteSql } from './sqlite-sql.ts';

/** Another writer may be deriving a huge log again. */
const LONGEST_WAIT_MS = 10 * 60_000;
const RETRY_MS = 10;
/** A reader may be a pager that stays open for hours. */
const READER_WAIT_MS = 3000;
const BEGIN_READING = 'BEGIN; SELECT count(*) FROM sqlite_schema';
const SETTINGS = `PRAGMA synchronous = FULL; PRAGMA trusted_schema = OFF; PRAGMA journal_size_limit = ${64 << 20}`;

const isBusy = (error: unknown): boolean => /database (?:table )?is locked/.test(String(error));

export class SqliteEngine implements Engine {
  readonly dialect = 'sqlite';
  readonly name: string;
  readonly #database: Database;
  readonly #sql: SqliteSql;
  readonly #inTurn = oneAtATime();
  readonly #isWritable: boolean;
  #isSetUp: boolean;

  /** `claimFile` must have passed. */
  constructor(path: string) {
    this.name = path;
    this.#isWritable = isWritable(path);
    this.#isSetUp = !this.#isWritable;
    // Unless it is told that the file cannot change, SQLite makes a WAL even to read.
    const location = this.#isWritable || hasWal(path) ? path : new URL('?immutable=1', pathToFileURL(path));
    try {
      this.#database = new (loadSqlite().DatabaseSync)(location, { readOnly: !this.#isWritable });
    } catch (error) {
      throw storeError(path, `cannot be opened: ${(error as Error).message}`);
    }
    this.#sql = new SqliteSql(this.#database, path);
  }

  read<Result>(work: Work<Result>): Promise<Result> {
    return this.#transact(BEGIN_READING, work);
  }

  async write<Result>(work: Work<Result>): Promise<Result> {
    if (!this.#isWritable) throw storeError(this.name, 'is read-only; it can be queried with --no-sync');
    return this.#transact('BEGIN IMMEDIATE', work);
  }

  async formatOf(sql: Sql): Promise<number> {
    return (await first<{ user_version: number }>(sql, 'PRAGMA user_version'))?.user_version ?? 0;
  }

  setFormat(sql: Sql, version: number): Promise<void> {
    return sql.script(`PRAGMA user_version = ${version}`);
  }

  scrub(): Promise<void> {
    return this.#inTurn(async () => {
      // While a reader holds the WAL, each VACUUM would only add a copy of the store to it.
      await this.#emptyWal();
      await this.#patiently("INSERT INTO search (search) VALUES ('optimize')");
      await this.#patiently('VACUUM');
      await this.#emptyWal();
    });
  }

  close(): Promise<void> {
    return this.#inTurn(async () => this.#database.close());
  }

  #transact<Result>(begin: string, work: Work<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      if (!this.#isSetUp) await this.#setUp();
      await this.#patiently(begin);
      this.#sql.isReading = begin === BEGIN_READING;
      try {
        const result = await work(this.#sql);
        this.#sql.indexWaiting();
        await this.#sql.script('COMMIT');
        return result;
      } finally {
        this.#sql.dropWaiting();
        if (this.#database.isTransaction) this.#database.exec('ROLLBACK');
      }
    });
  }

  /** The mark goes in before there is a WAL, so that the file's own header always has it. */
  async #setUp(): Promise<void> {
    await this.#patiently(SETTINGS);
    await this.#patiently(BEGIN_READING);
    const mode = await first<{ journal_mode: string }>(this.#sql, 'PRAGMA journal_mode');
    await this.#sql.script('COMMIT');
    if (mode?.journal_mode !== 'wal')
      await this.#patiently(
        `PRAGMA page_size = 8192; PRAGMA application_id = ${APPLICATION_ID}; PRAGMA journal_mode = WAL`,
      );
    this.#isSetUp = true;
  }

  async #emptyWal(): Promise<void> {
    for (let waited = 0; waited < READER_WAIT_MS; waited += RETRY_MS) {
      // A writer is waited for as long as ever.
      await this.#patiently('BEGIN IMMEDIATE; COMMIT');
      if (!(await first<{ busy: number }>(this.#sql, 'PRAGMA wal_checkpoint(TRUNCATE)'))?.busy) return;
      await sleep(RETRY_MS);
    }
    throw storeError(this.name, 'is being read by another program');
  }

  async #patiently(statements: string): Promise<void> {
    for (const start = Date.now(); ; await sleep(RETRY_MS)) {
      try {
        return await this.#sql.script(statements);
      } catch (error) {
        if (this.#database.isTransaction) this.#database.exec('ROLLBACK');
        if (!isBusy(error) || Date.now() - start > LONGEST_WAIT_MS) throw error;
      }
    }
  }
}
