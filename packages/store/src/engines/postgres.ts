// A store is the first schema of the connection's search path. docs/teams.md says how to set one up.
import { type Engine, first, oneAtATime, type Sql, storeError, type Work } from './engine.ts';
import { Connection } from './postgres-connection.ts';
import { PostgresSql } from './postgres-sql.ts';
import { nameOfUrl } from './postgres-url.ts';
import { checkFormat } from './schema.ts';
import { APPLICATION_ID } from './sqlite-file.ts';

const OWN_SCHEMA = '(SELECT oid FROM pg_namespace WHERE nspname = current_schema())';

/** Compiling a plan takes longer than any of our queries. */
const BEGIN_READ = 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET LOCAL jit = off';

/**
 * Under READ COMMITTED the statements after the lock see all that the writer before has done. The server drops a
 * writer that has gone silent, such as a laptop whose lid was closed, so that the others get their turn.
 */
const BEGIN_WRITE = `BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL jit = off;
  SET LOCAL lock_timeout = '10min'; SET LOCAL idle_in_transaction_session_timeout = '5min';
  SELECT pg_advisory_xact_lock(${APPLICATION_ID}, CAST(${OWN_SCHEMA} AS INTEGER))`;

/** The others hold only numbers and ids. */
const TABLES_WITH_TEXT = 'logs, batches, files, cursors, sessions, nodes, turns, tallies, search, facts';

export async function connectPostgres(url: string): Promise<Engine> {
  const name = nameOfUrl(url);
  return new PostgresEngine(url, name, await Connection.open(url, name));
}

class PostgresEngine implements Engine {
  readonly dialect = 'postgres';
  readonly name: string;
  readonly #url: string;
  readonly #inTurn = oneAtATime();
  /** `null` once its loss was reported. A server that runs for long then gets a new one. */
  #connection: Connection | null;

  constructor(url: string, name: string, connection: Connection) {
    this.name = name;
    this.#url = url;
    this.#connection = connection;
  }

  read<Result>(work: Work<Result>): Promise<Result> {
    return this.#transact(BEGIN_READ, work);
  }

  write<Result>(work: Work<Result>): Promise<Result> {
    return this.#transact(BEGIN_WRITE, async (sql) => {
      // Another machine may have been upgraded since this one connected.
      checkFormat(this.name, await this.formatOf(sql));
      return work(sql);
    });
  }

  async formatOf(sql: Sql): Promise<number> {
    const found = await first<{ encoding: string; is_made: number }>(
      sql,
      `SELECT current_setting('server_encoding') AS encoding,
       EXISTS (SELECT 1 FROM pg_class WHERE relname = 'memscribe_format' AND relnamespace = ${OWN_SCHEMA}) AS is_made`,
    );
    // SQL_ASCII keeps bytes as they come.
    if (found?.encoding !== 'UTF8' && found?.encoding !== 'SQL_ASCII')
      throw storeError(this.name, `has the encoding ${found?.encoding}, and needs UTF8`);
    if (!found.is_made) return 0;
    return (await first<{ version: number }>(sql, 'SELECT version FROM memscribe_format'))?.version ?? 0;
  }

  async setFormat(sql: Sql, version: number): Promise<void> {
    if ((await this.formatOf(sql)) > 0) return sql.run('UPDATE memscribe_format SET version = ?', version);
    await sql.script(`CREATE TABLE memscribe_format AS SELECT ${version} AS version`);
  }

  /** Writes the tables and indexes anew. The server passes over those that this role does not own. */
  scrub(): Promise<void> {
    return this.#connected(async (connection) => {
      // All others wait behind a request for a whole table, so it must not wait long itself.
      await connection.query("SET lock_timeout = '20s'");
      await connection
        .query(`VACUUM (FULL, ANALYZE) ${TABLES_WITH_TEXT}`)
        .finally(() => connection.query('RESET lock_timeout'));
    });
  }

  close(): Promise<void> {
    return this.#inTurn(async () => this.#connection?.close());
  }

  #transact<Result>(begin: string, work: Work<Result>): Promise<Result> {
    return this.#connected(async (connection) => {
      try {
        await connection.query(begin);
        const result = await work(new PostgresSql(connection));
        // After a failed statement, COMMIT rolls back and calls that a success.
        if ((await connection.query('COMMIT')).command !== 'COMMIT')
          throw storeError(this.name, 'failed: the transaction was rolled back');
        return result;
      } catch (error) {
        await connection.query('ROLLBACK').catch(() => {});
        throw error;
      }
    });
  }

  #connected<Result>(use: (connection: Connection) => Promise<Result>): Promise<Result> {
    return this.#inTurn(async () => {
      this.#connection ??= await Connection.open(this.#url, this.name);
      const connection = this.#connection;
      try {
        return await use(connection);
      } catch (error) {
        if (connection.isLost) {
          this.#connection = null;
          await connection.close();
        }
        throw error;
      }
    });
  }
}
