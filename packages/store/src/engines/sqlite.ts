import { setTimeout as sleep } from 'node:timers/promises';
import { loadSqlite } from '@memscribe/capture/staged';
import type { SqlValue } from '@memscribe/core';
import { type Engine, first, oneAtATime, type Sql, storable, storeError, type Work } from './engine.ts';
import { APPLICATION_ID } from './sqlite-file.ts';

type Database = InstanceType<ReturnType<typeof loadSqlite>['DatabaseSync']>;
type Statement = ReturnType<Database['prepare']>;

/** Another writer may be deriving a huge log again. */
const LONGEST_WAIT_MS = 10 * 60_000;
const RETRY_MS = 10;
/** SQLite's own waiting blocks the thread, and signals with it. */
const BLOCKING_WAIT_MS = 2000;
const SETTINGS = `PRAGMA synchronous = FULL; PRAGMA trusted_schema = OFF; PRAGMA journal_size_limit = ${64 << 20}`;

const bindable = (value: SqlValue): SqlValue => (typeof value === 'string' ? storable(value) : value);
const isBusy = (error: unknown): boolean => /database (?:table )?is locked/.test(String(error));

class SqliteSql implements Sql {
  readonly dialect = 'sqlite';
  readonly #database: Database;
  readonly #name: string;
  readonly #statements: Map<string, Statement> = new Map();

  constructor(database: Database, name: string) {
    this.#database = database;
    this.#name = name;
  }

  async all<Row>(statement: string, ...parameters: SqlValue[]): Promise<Row[]> {
    return this.#attempt(() => this.#prepared(statement).all(...parameters.map(bindable)) as Row[]);
  }

  async run(statement: string, ...parameters: SqlValue[]): Promise<void> {
    this.#attempt(() => this.#prepared(statement).run(...parameters.map(bindable)));
  }

  async script(statements: string): Promise<void> {
    this.#attempt(() => this.#database.exec(statements));
  }

  async insert(table: string, rows: readonly Readonly<Record<string, SqlValue>>[], ending = ''): Promise<void> {
    const columns = Object.keys(rows[0] ?? {});
    if (columns.length === 0) return;
    this.#attempt(() => {
      const values = columns.map(() => '?').join();
      const statement = this.#prepared(`INSERT INTO ${table} (${columns.join()}) VALUES (${values}) ${ending}`);
      for (const row of rows) statement.run(...columns.map((column) => bindable(row[column] ?? null)));
    });
  }

  listOf(): string {
    return '(SELECT value FROM json_each(?))';
  }

  #prepared(text: string): Statement {
    const statement = this.#statements.get(text) ?? this.#database.prepare(text);
    this.#statements.set(text, statement);
    return statement;
  }

  #attempt<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      throw storeError(this.#name, `failed: ${(error as Error).message}`);
    }
  }
}

export class SqliteEngine implements Engine {
  readonly dialect = 'sqlite';
  readonly name: string;
  readonly #database: Database;
  readonly #sql: Sql;
  readonly #inTurn = oneAtATime();
  #isSetUp = false;

  /** `claimFile` must have passed. */
  constructor(path: string) {
    this.name = path;
    this.#database = new (loadSqlite().DatabaseSync)(path);
    this.#sql = new SqliteSql(this.#database, path);
  }

  read<Result>(work: Work<Result>): Promise<Result> {
    return this.#transact('BEGIN; SELECT count(*) FROM sqlite_schema', work);
  }

  write<Result>(work: Work<Result>): Promise<Result> {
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
      await this.#patiently("INSERT INTO search (search) VALUES ('optimize')");
      await this.#patiently('VACUUM');
      await this.#sql.script(`PRAGMA busy_timeout = ${10 * BLOCKING_WAIT_MS}`);
      const checkpoint = await first<{ busy: number }>(this.#sql, 'PRAGMA wal_checkpoint(TRUNCATE)');
      await this.#sql.script('PRAGMA busy_timeout = 0');
      if (checkpoint?.busy)
        throw storeError(this.name, 'is being read by another program, so its WAL is not wiped until the next sync');
    });
  }

  close(): Promise<void> {
    return this.#inTurn(async () => this.#database.close());
  }

  #transact<Result>(begin: string, work: Work<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      if (!this.#isSetUp) await this.#setUp();
      await this.#patiently(begin);
      try {
        const result = await work(this.#sql);
        await this.#sql.script('COMMIT');
        return result;
      } finally {
        if (this.#database.isTransaction) this.#database.exec('ROLLBACK');
      }
    });
  }

  /** The mark goes in before there is a WAL, so that the file's own header always has it. */
  async #setUp(): Promise<void> {
    await this.#patiently(SETTINGS);
    await this.#patiently('BEGIN; SELECT count(*) FROM sqlite_schema');
    const mode = await first<{ journal_mode: string }>(this.#sql, 'PRAGMA journal_mode');
    await this.#sql.script('COMMIT');
    if (mode?.journal_mode !== 'wal')
      await this.#patiently(
        `PRAGMA page_size = 8192; PRAGMA application_id = ${APPLICATION_ID}; PRAGMA journal_mode = WAL`,
      );
    this.#isSetUp = true;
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
