import type { Sql } from '../engines/engine.ts';
import type { NodeRow } from '../harvest/harvest.ts';
import type { Store } from '../open-store.ts';
import { RecordList } from '../records/batches.ts';
import { type Entry, ownIdOf } from '../records/entries.ts';
import { type LogInputs, LogReader } from '../records/log-reader.ts';
import { nodeJson } from '../records/node-bodies.ts';
import { batchesOf, inputsOf, logById, sessionsOf } from '../tables/logs.ts';
import { Matches } from './matches.ts';

export interface LogChanges {
  sessions: Set<string>;
  matches: Matches;
  decisions: { gained: number; lost: number };
  /** A pattern matches what its records are known by, so that they would run together or no longer be read. */
  breaksIds: boolean;
}

type Node = Pick<NodeRow, 'id' | 'node' | 'session_id'> & { body: string };

/** Derives a log with the user's present rules, and compares that with what is stored. `null` if it is gone. */
export async function previewLog(sql: Sql, store: Store, id: number): Promise<LogChanges | null> {
  const log = await logById(sql, id);
  if (!log) return null;
  const screen = store.rules.redactor;
  const [sessions, matches] = [new Set<string>(), new Matches()];
  const compare = (session: string, before: string, after: string): void => {
    if (before === after) return;
    sessions.add(session);
    matches.add(session, before, after);
  };

  const hints = screen.json(log.hints);
  compare(log.session_id, log.hints, hints);
  const batches = await batchesOf(sql, id);
  const stored = new RecordList(batches);
  const identities: string[] = [];
  const nodes: Node[] = [];
  for (const derived of new LogReader(inputsOf(store, { ...log, hints }, batches, screen), 'nodes')) {
    for (const { own, outcomes } of derived) {
      compare(own.session, stored.at(identities.length).text ?? '', own.record.text ?? '');
      identities.push(identityOf(own));
      for (const node of outcomes.flatMap((outcome) => outcome.nodes))
        nodes.push({ id: node.id, node: node.node, session_id: own.session, body: JSON.stringify(node) });
    }
  }
  // A log that never opened has no ids but those that come from its text.
  const breaksIds = sessions.size > 0 && log.is_open === 1 && !hasIdentities(inputsOf(store, log, batches), identities);

  // These come from the disk, so no record need have them.
  for (const { session_id, worktree, repository, project } of await sessionsOf(sql, id))
    for (const place of new Set([worktree, repository, project]))
      if (place !== null) compare(session_id, place, screen.text(place));

  const rows = await sql.all<NodeRow>('SELECT id, node, session_id, body FROM nodes WHERE log = ?', id);
  const before = rows.map((row) => ({ ...row, body: nodeJson(row.body) }));
  for (const { session_id } of [...without(before, nodes, 'body'), ...without(nodes, before, 'body')])
    sessions.add(session_id);
  const count = (some: Node[]): number => some.filter(({ node }) => node === 'decision').length;
  const decisions = { gained: count(without(nodes, before, 'id')), lost: count(without(before, nodes, 'id')) };
  return { sessions, matches, decisions, breaksIds };
}

const identityOf = (entry: Entry): string =>
  `${entry.session} ${ownIdOf(entry)} ${entry.events.some(({ kind }) => kind === 'unknown')}`;

function hasIdentities(inputs: LogInputs, identities: readonly string[]): boolean {
  let index = 0;
  for (const derived of new LogReader(inputs, 'events'))
    if (derived.some(({ own }) => identityOf(own) !== identities[index++])) return false;
  return true;
}

function without(nodes: readonly Node[], others: readonly Node[], key: 'id' | 'body'): Node[] {
  const known = new Set(others.map((node) => node[key]));
  return nodes.filter((node) => !known.has(node[key]));
}
