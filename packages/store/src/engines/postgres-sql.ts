import type { SqlValue } from '@memscribe/core';
import { bindable, type Sql } from './engine.ts';
import type { Connection } from './postgres-connection.ts';

type Row = Readonly<Record<string, SqlValue>>;

/** For one statement. The protocol counts parameters in 16 bits, and both ends hold a whole message in memory. */
const MOST_PARAMETERS = 30_000;
const MOST_SIZE = 4 * 1024 * 1024;
/** A tsvector holds 1 MB, and a character takes at most four bytes of it. */
const MOST_SEARCHABLE_CHARACTERS = 250_000;

/**
 * The words of a text as SQLite's tokenizer finds them. PostgreSQL's own would keep a path, a URL or a dotted name in
 * one piece and drop what looks like a tag. A query must go through this too.
 */
export function searchable(text: string): string {
  return text
    .toLowerCase()
    .normalize('NFD')
    .replace(/(?<=[a-z])[\u0300-\u036f]+/g, '')
    .normalize('NFC')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .slice(0, MOST_SEARCHABLE_CHARACTERS);
}

export class PostgresSql implements Sql {
  readonly dialect = 'postgres';
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async all<Found>(statement: string, ...parameters: SqlValue[]): Promise<Found[]> {
    return this.#query(statement, parameters);
  }

  async run(statement: string, ...parameters: SqlValue[]): Promise<void> {
    await this.#query(statement, parameters);
  }

  /** Text columns sort by their bytes, as SQLite's do, whatever the database's locale. */
  async script(statements: string): Promise<void> {
    await this.#connection.query(statements.replace(/(?<!AS) TEXT\b/g, ' TEXT COLLATE "C"'));
  }

  insert(table: string, rows: readonly Row[], ending = ''): Promise<void> {
    if (table === 'search') {
      const passages = rows.map(({ rowid = null, text }) => ({ rowid, words: searchable(String(text)) }));
      return this.#insert(table, passages, ending, "(?, to_tsvector('english', ?))");
    }
    const places = Object.keys(rows[0] ?? {}).map(() => '?');
    return this.#insert(table, rows, ending, `(${places.join()})`);
  }

  listOf(type: 'BIGINT' | 'TEXT'): string {
    return `(SELECT CAST(value AS ${type}) AS value FROM json_array_elements_text(CAST(? AS JSON)))`;
  }

  async #insert(table: string, rows: readonly Row[], ending: string, tuple: string): Promise<void> {
    const columns = Object.keys(rows[0] ?? {});
    let [values, size] = [[] as SqlValue[], 0];
    for (const [index, row] of rows.entries()) {
      for (const column of columns) {
        const value = row[column] ?? null;
        values.push(value);
        size += typeof value === 'number' ? 0 : (value?.length ?? 0);
      }
      if (index < rows.length - 1 && values.length < MOST_PARAMETERS && size < MOST_SIZE) continue;
      const tuples = Array(values.length / columns.length).fill(tuple);
      await this.#query(`INSERT INTO ${table} (${columns.join()}) VALUES ${tuples.join()} ${ending}`, values);
      [values, size] = [[], 0];
    }
  }

  async #query<Found>(statement: string, parameters: readonly SqlValue[]): Promise<Found[]> {
    let count = 0;
    const numbered = statement.replace(/'[^']*'|\?/g, (match) => (match === '?' ? `$${++count}` : match));
    return (await this.#connection.query(numbered, parameters.map(bindable))).rows;
  }
}
