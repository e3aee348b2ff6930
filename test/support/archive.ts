// A store that a test fills and reads back in its own process.
import { appendFileSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseFile } from '@memscribe/capture';
import { itemsOf } from '@memscribe/core';
import { findSessions, openStore, replay, sync } from '@memscribe/store';
import { onTestFinished } from 'vitest';
import { Policy } from '../../packages/store/src/projects/policy.ts';
import { collect } from './scratch.ts';
import { newLocation } from './stores.ts';

/** It is closed when the test ends. As a shared store, it takes every project and the logs that name none. */
export async function newArchive(engine, options = {}) {
  const store = await openStore({
    location: options.location ?? (await newLocation(engine)),
    share: ['/'],
    ...options,
  });
  store.policy = new Policy({}, false);
  let closed = null;
  const close = () => (closed ??= store.engine.close());
  onTestFinished(close);
  const records = (options) =>
    store.engine.read(async (sql) => (await collect(replay(sql, store, await findSessions(sql), options))).flat());
  return {
    store,
    close,
    syncHome: (home) => sync(store, { home, env: {} }),
    /** As a hook does: these files, with no word of the others. */
    syncFiles: (source, ...paths) => sync(store, { logs: paths.map((path) => ({ source, path })) }),
    rows: (statement) => store.engine.read((sql) => sql.all(statement)),
    async read(options = {}) {
      const all = await records(options);
      const live = all.flatMap(({ items, isVanished }) => (isVanished ? [] : items));
      return { ...viewOf(all.flatMap(({ items }) => items)), live: viewOf(live) };
    },
  };
}

export const parsed = async (source, path, options = {}) =>
  viewOf(await collect(parseFile(path, { as: source, ...options })));

function viewOf(items) {
  const of = (type) => itemsOf(items, type);
  const retracted = new Set(of('retraction').map(({ target }) => target));
  return {
    items,
    of,
    events: items.filter((item) => 'kind' in item),
    nodes: items.filter((item) => 'node' in item),
    prompts: of('user_turn').flatMap((turn) => (turn.origin === 'human' ? turn.text : [])),
    standing: (type) => of(type).filter(({ id }) => !retracted.has(id)),
    undone: (type) => of(type).filter(({ id }) => retracted.has(id)),
  };
}

/** Replay goes session by session, and parse record by record. */
export const bySession = (items) => items.toSorted((a, b) => a.session_id.localeCompare(b.session_id));

let clock = Date.UTC(2026, 0, 1) / 1000;

/** Each write gets a later time, however coarse the clock of the file system is. */
export function touch(path) {
  utimesSync(path, ++clock, clock);
  return path;
}

export function put(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return touch(path);
}

export function append(path, content) {
  appendFileSync(path, content);
  return touch(path);
}
