// A home with a store, and ways to see all that the store keeps.
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { findSessions, openStore, replay, sync } from '@memscribe/store';
import { onTestFinished } from 'vitest';
import { nodeJson } from '../../packages/store/src/records/node-bodies.ts';
import { ClaudeLog, toLines } from './logs.ts';
import { collect, scratch } from './scratch.ts';
import { newLocation } from './stores.ts';

/** A Claude Code log whose records have ids of their own. */
export class Talk extends ClaudeLog {
  constructor(id, fields = {}) {
    super();
    Object.assign(this, { id, fields });
  }

  add(fields) {
    return super.add({ uuid: `${this.id}-${this.records.length}`, sessionId: this.id, ...this.fields, ...fields });
  }

  turn(prompt, reply = 'Done.') {
    return this.user(prompt).assistant(reply);
  }

  fork(id) {
    const fork = new Talk(id, this.fields);
    fork.records = this.records.map((record) => ({ ...record, sessionId: id }));
    return fork;
  }

  subagent(agentId, fields = {}) {
    return new Talk(`${this.id}/subagents/agent-${agentId}`, {
      ...{ ...this.fields, sessionId: this.id, agentId, isSidechain: true },
      ...fields,
    });
  }
}

const TABLES = ['logs', 'batches', 'cursors', 'sessions', 'nodes', 'turns', 'tallies', 'facts'];

export async function newHome(engine, options = {}) {
  const [home, location] = [scratch(), await newLocation(engine)];
  const open = async (more = {}) => {
    const store = await openStore({ location, share: ['/'], ...options, ...more });
    onTestFinished(() => store.engine.close());
    return viewOf(store, home);
  };
  const write = (name, content) => {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), content);
    return join(home, name);
  };
  const put = (log, folder = 'p') => write(`.claude/projects/${folder}/${log.id}.jsonl`, log.text);
  const grow = (log, prompt) =>
    appendFileSync(join(home, `.claude/projects/p/${log.id}.jsonl`), toLines(log.turn(prompt).records.slice(-2)));
  return { home, location, open, write, put, grow, ...(await open()) };
}

export function viewOf(store, home) {
  const { engine } = store;
  const rows = (statement) => engine.read((sql) => sql.all(statement));
  const sessions = () => engine.read((sql) => findSessions(sql));
  const records = () => engine.read(async (sql) => (await collect(replay(sql, store, await findSessions(sql)))).flat());
  const items = async () => (await records()).flatMap((record) => record.items);
  const words = async () => {
    if (engine.dialect !== 'sqlite') return rows('SELECT CAST(words AS TEXT) FROM search');
    await rows('CREATE VIRTUAL TABLE IF NOT EXISTS temp.words USING fts5vocab(main, search, row)');
    return rows('SELECT term FROM temp.words');
  };
  const unpacked = ([column, value]) => {
    if (!(value instanceof Uint8Array)) return value;
    return column === 'body' ? nodeJson(value) : brotliDecompressSync(value).toString();
  };
  const table = async (name) => (await rows(`SELECT * FROM ${name}`)).map((row) => Object.entries(row).map(unpacked));
  return {
    ...{ store, rows, sessions, records, items, table },
    sync: () => sync(store, { home, env: {} }),
    run: (statement, ...parameters) => engine.write((sql) => sql.run(statement, ...parameters)),
    ids: async () => (await sessions()).map(({ session_id }) => session_id),
    prompts: async () => (await items()).flatMap((item) => (item.kind === 'user_turn' ? item.text : [])),
    dump: async () => JSON.stringify(await Promise.all(TABLES.map(table))),
    /** The tables and files that hold the word. The index cuts off what a word shares with the one before it. */
    async holdersOf(word) {
      const places = { search: JSON.stringify(await words()) };
      for (const name of TABLES) places[name] = JSON.stringify(await table(name));
      for (const ending of engine.dialect === 'sqlite' ? ['', '-wal'] : [])
        if (existsSync(engine.name + ending)) places[`file${ending}`] = readFileSync(engine.name + ending, 'latin1');
      return Object.keys(places).filter((name) => places[name].includes(word.slice(2)));
    },
  };
}

export const fixture = (name) => readFileSync(join('fixtures', name), 'utf8');
