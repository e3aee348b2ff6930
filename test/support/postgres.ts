// The server that TEST_POSTGRES_URL names, as a superuser. `.ci/with-postgres` starts one.
import { randomBytes } from 'node:crypto';
import { brotliDecompressSync } from 'node:zlib';
import { nodeJson } from '../../packages/store/src/records/node-bodies.ts';

export const freshName = () => `memscribe_test_${randomBytes(6).toString('hex')}`;

/** Runs SQL on a connection of its own, and gives the rows. */
export async function ask(url, statement, parameters = []) {
  const client = new (await import('pg')).Client(url);
  await client.connect();
  try {
    return (await client.query(statement, parameters)).rows;
  } finally {
    await client.end();
  }
}

export async function newDatabase(settings = '') {
  const [server, name] = [process.env.TEST_POSTGRES_URL, freshName()];
  await ask(server, `CREATE DATABASE ${name} ${settings}`);
  const url = Object.assign(new URL(server), { pathname: name }).href;
  return { name, url, drop: () => ask(server, `DROP DATABASE ${name} WITH (FORCE)`) };
}

/** It lies in the database of this run, which is dropped afterwards. */
export async function newSchema() {
  const [url, name] = [new URL(process.env.TEST_POSTGRES_URL), freshName()];
  await ask(url.href, `CREATE SCHEMA ${name}`);
  url.searchParams.set('options', `-csearch_path=${name}`);
  return url.href;
}

/** Every row of every table of a store as text, with what is compressed unpacked. */
export async function dump(url) {
  const unpacked = ([column, value]) => {
    if (!Buffer.isBuffer(value)) return value;
    return column === 'body' ? nodeJson(value) : brotliDecompressSync(value).toString();
  };
  const lines = [];
  for (const { tablename } of await ask(
    url,
    'SELECT * FROM pg_tables WHERE schemaname = current_schema() ORDER BY 2',
  )) {
    const rows = await ask(url, `SELECT * FROM ${tablename}`);
    lines.push(tablename, ...rows.map((row) => Object.entries(row).map(unpacked).join(' ')));
  }
  return lines.join('\n');
}
