// Other programs' databases, read-only and with their WAL.
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { SqlValue } from '@memscribe/core';
import type * as Sqlite from '@photostructure/sqlite';

type Database = InstanceType<typeof Sqlite.DatabaseSync>;

/** How long to wait for a writer that has the whole file locked. */
const BUSY_MS = 2000;

/** Holds each database that it is asked about in one read transaction, until it is closed. */
export class SqliteReader {
  readonly #open: Map<string, Database> = new Map();
  /** The library's iterator does not hold its statement, and fails once that is collected as garbage. */
  readonly #statements: WeakMap<object, unknown> = new WeakMap();

  query(path: string, sql: string, parameters: readonly SqlValue[]): Iterable<Record<string, SqlValue>> {
    const database = this.#open.get(path) ?? openDatabase(path);
    this.#open.set(path, database);
    const statement = database.prepare(sql);
    const rows = statement.iterate(...parameters);
    this.#statements.set(rows, statement);
    return rows;
  }

  close(): void {
    for (const database of this.#open.values()) {
      // A connection lingers until its statements are collected, and would keep its owner from writing until then.
      if (database.isTransaction) database.exec('ROLLBACK');
      database.close();
    }
    this.#open.clear();
  }
}

function openDatabase(path: string): Database {
  try {
    return beginReading(pathToFileURL(path));
  } catch (error) {
    // In a read-only folder SQLite cannot make the side files of a WAL database. Without a WAL it needs none.
    if (existsSync(`${path}-wal`) || !/unable to open|readonly/.test(String(error))) throw error;
    return beginReading(new URL('?immutable=1', pathToFileURL(path)));
  }
}

/** Loaded only for those who use a database. */
export function loadSqlite(): typeof Sqlite {
  return process.getBuiltinModule('node:module').createRequire(import.meta.url)('@photostructure/sqlite');
}

function beginReading(location: URL): Database {
  const database = new (loadSqlite().DatabaseSync)(location, { readOnly: true, timeout: BUSY_MS });
  try {
    database.exec('PRAGMA trusted_schema = OFF; BEGIN; SELECT count(*) FROM sqlite_schema');
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}
