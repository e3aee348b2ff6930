import type { MemscribeError } from '@memscribe/core';
import pg from 'pg';
import { storeError } from './engine.ts';

const CONNECT_TIMEOUT_MS = 15_000;
const KEEP_ALIVE_MS = 30_000;

/** Values come back as SQLite gives them. */
const { builtins } = pg.types;
const types = new pg.TypeOverrides();
types.setTypeParser(builtins.INT8, Number);
types.setTypeParser(builtins.NUMERIC, Number);
types.setTypeParser(builtins.BOOL, (value) => Number(value === 't'));

/** By SQLSTATE. */
const NAME_IS_TAKEN = 'has tables that Memscribe did not make, and was left as it is';
const PROBLEMS: Record<string, string> = {
  '42P07': NAME_IS_TAKEN,
  '42710': NAME_IS_TAKEN,
  '42501': 'does not allow this to your role',
  '55P03': 'was kept busy by another connection for too long',
};
/** A broken connection, a server that is shutting down, and a session that has timed out. */
const ENDS_SESSION = /^(?:08|57P|25P03)/;

/** With several addresses for one host, Node's error has a code and no message. */
const reasonOf = (error: unknown): string => (error as Error).message || String((error as { code?: string }).code);

/** One session with the server. Whatever fails is a `store` error. */
export class Connection {
  readonly #client: pg.Client;
  readonly #name: string;
  #loss: MemscribeError | null = null;

  static async open(url: string, name: string): Promise<Connection> {
    let connection: Connection | undefined;
    try {
      connection = new Connection(url, name);
      await connection.#client.connect();
      return connection;
    } catch (error) {
      await connection?.close();
      throw storeError(name, `cannot be opened: ${reasonOf(error)}`);
    }
  }

  private constructor(url: string, name: string) {
    this.#name = name;
    this.#client = new pg.Client({
      connectionString: url,
      fallback_application_name: 'memscribe',
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      keepAlive: true,
      keepAliveInitialDelayMillis: KEEP_ALIVE_MS,
      types,
    });
    this.#client.on('error', (error) => this.#lose(error));
  }

  get isLost(): boolean {
    return this.#loss !== null;
  }

  async query(text: string, values: unknown[] = []): Promise<pg.QueryResult> {
    if (this.#loss) throw this.#loss;
    try {
      return await this.#client.query(text, values);
    } catch (error) {
      const code = error instanceof pg.DatabaseError ? (error.code ?? '') : '';
      if (this.#loss || ENDS_SESSION.test(code)) throw this.#lose(error);
      throw storeError(this.#name, `${PROBLEMS[code] ?? 'failed'}: ${reasonOf(error)}`);
    }
  }

  close(): Promise<void> {
    return this.#client.end();
  }

  #lose(error: unknown): MemscribeError {
    const problem = `lost its connection (${reasonOf(error)}); what was stored is safe, and the next sync goes on from there`;
    this.#loss ??= storeError(this.#name, problem);
    return this.#loss;
  }
}
