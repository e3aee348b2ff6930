// All that the store asks of a database. Statements are written once, with `?` for each parameter.
import { MemscribeError, type SqlValue } from '@memscribe/core';

export type Dialect = 'sqlite' | 'postgres';

/** One transaction. */
export interface Sql {
  readonly dialect: Dialect;
  all<Row>(statement: string, ...parameters: SqlValue[]): Promise<Row[]>;
  run(statement: string, ...parameters: SqlValue[]): Promise<void>;
  /** Several statements without parameters. */
  script(statements: string): Promise<void>;
  /** All rows have the keys of the first. `ending` follows the values, as `ON CONFLICT` does. */
  insert(table: string, rows: readonly Readonly<Record<string, SqlValue>>[], ending?: string): Promise<void>;
  /** What follows `IN`, for one parameter that is a JSON array. Its values are in the column `value`. */
  listOf(type: 'BIGINT' | 'TEXT'): string;
}

export type Work<Result> = (sql: Sql) => Promise<Result>;

/** Transactions run one after another, so one must not be begun inside another. */
export interface Engine {
  readonly dialect: Dialect;
  /** For messages: a path, or a URL without its password. */
  readonly name: string;
  /** Sees one moment of the store. */
  read<Result>(work: Work<Result>): Promise<Result>;
  /** All or nothing, and never beside another writer's. */
  write<Result>(work: Work<Result>): Promise<Result>;
  /** The format version, and 0 for an empty database. */
  formatOf(sql: Sql): Promise<number>;
  setFormat(sql: Sql, version: number): Promise<void>;
  /** Takes what was deleted out of the files and indexes too. */
  scrub(): Promise<void>;
  close(): Promise<void>;
}

/** A failure of the store itself, after which no other log is tried. */
export const storeError = (name: string, problem: string): MemscribeError =>
  new MemscribeError('store', `the store ${name} ${problem}`);

/** Neither database takes a NUL in text, or half a surrogate pair. JSON has escapes for both. */
const storable = (text: string): string => text.toWellFormed().replaceAll('\0', '\uFFFD');

export const bindable = (value: SqlValue): SqlValue => (typeof value === 'string' ? storable(value) : value);

/** Makes each call wait for the one before it. */
export function oneAtATime(): <Result>(work: () => Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const result = last.then(work);
    last = result.catch(() => {});
    return result;
  };
}

export async function first<Row>(sql: Sql, statement: string, ...parameters: SqlValue[]): Promise<Row | undefined> {
  return (await sql.all<Row>(statement, ...parameters))[0];
}
