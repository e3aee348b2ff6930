import type { loadSqlite } from '@memscribe/capture/staged';
import type { SqlValue } from '@memscribe/core';
import { bindable, type Sql, storeError } from './engine.ts';

export type Database = InstanceType<ReturnType<typeof loadSqlite>['DatabaseSync']>;
type Statement = ReturnType<Database['prepare']>;

type Row = Readonly<Record<string, SqlValue>>;

const MOST_WAITING_CHARACTERS = 4_000_000;

export class SqliteSql implements Sql {
  readonly dialect = 'sqlite';
  isReading = false;
  readonly #database: Database;
  readonly #name: string;
  readonly #statements: Map<string, Statement> = new Map();
  /** Most other statements make FTS5 write out a segment, and segments must be merged. So its rows go in together. */
  #waiting: Row[] = [];
  #waitingCharacters = 0;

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

  async insert(table: string, rows: readonly Row[], ending = ''): Promise<void> {
    if (table !== 'search') return this.#insert(table, rows, ending);
    for (const row of rows) {
      this.#waiting.push(row);
      this.#waitingCharacters += String(row.text).length;
    }
    if (this.#waitingCharacters > MOST_WAITING_CHARACTERS) this.indexWaiting();
  }

  indexWaiting(): void {
    this.#insert('search', this.dropWaiting(), '');
  }

  dropWaiting(): Row[] {
    this.#waitingCharacters = 0;
    return this.#waiting.splice(0);
  }

  #insert(table: string, rows: readonly Row[], ending: string): void {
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
    if (this.#waiting.length > 0 && text.includes(' search ')) this.indexWaiting();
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

/** Whether this is a file's transaction that must not write. */
export const isReading = (sql: Sql): boolean => sql instanceof SqliteSql && sql.isReading;
