import { first, type Sql } from '../engines/engine.ts';
import type { Harvest } from '../harvest/harvest.ts';
import { passageId, withBigrams } from '../harvest/passages.ts';
import type { SessionRow } from '../harvest/session-rows.ts';
import { COUNTS } from '../harvest/tallies.ts';
import { type Batch, BatchWriter, readBatch } from '../records/batches.ts';

/** A smaller batch compresses badly, so the next append joins it. */
const SMALL_BATCH_BYTES = 96 * 1024;
const ADD_COUNTS = `ON CONFLICT (log, session_id, quarter, model) DO UPDATE SET ${COUNTS.map(
  (name) => `${name} = tallies.${name} + excluded.${name}`,
).join()}`;
/** PostgreSQL refuses a longer list of words. */
const MOST_INDEXED_CHARACTERS = 200_000;

/** Adds a stretch to the end of a log. Its sessions must have been placed. */
export async function writeHarvest(sql: Sql, log: number, harvest: Harvest): Promise<void> {
  const inLog = <Row extends object>(rows: Iterable<Row>) => Array.from(rows, (row) => ({ ...row, log }));
  await sql.insert('batches', inLog(await joinedToLast(sql, log, harvest.batches)));
  await sql.insert('nodes', inLog(harvest.nodes));
  await sql.insert('turns', inLog(harvest.turns));
  await sql.insert('tallies', inLog(harvest.tallies.rows.values()), ADD_COUNTS);
  await sql.insert(
    'anchors',
    Array.from(harvest.anchors, (print) => ({ print, log })),
    'ON CONFLICT DO NOTHING',
  );
  await writeSessions(sql, log, [...harvest.sessions.touched.values()]);
  await writePassages(sql, log, harvest.passages);
}

async function joinedToLast(sql: Sql, log: number, batches: Batch[]): Promise<Batch[]> {
  const [next, ...rest] = batches;
  if (!next || next.size >= SMALL_BATCH_BYTES) return batches;
  const last = await first<{ id: number; size: number }>(
    sql,
    'SELECT id, size FROM batches WHERE log = ? ORDER BY id DESC LIMIT 1',
    log,
  );
  if (!last || last.size >= SMALL_BATCH_BYTES) return batches;
  const writer = new BatchWriter();
  for (const batch of [...(await sql.all<Batch>('DELETE FROM batches WHERE id = ? RETURNING data', last.id)), next])
    for (const record of readBatch(batch)) writer.add(record);
  return [...writer.take(), ...rest];
}

async function writeSessions(sql: Sql, log: number, rows: readonly SessionRow[]): Promise<void> {
  const ids = JSON.stringify(rows.map((row) => row.session_id));
  await sql.run(`DELETE FROM sessions WHERE log = ? AND session_id IN ${sql.listOf('TEXT')}`, log, ids);
  await sql.insert(
    'sessions',
    rows.map((row) => ({ ...row, log })),
  );
  // A repository that has gained a remote, or whose remote only some logs name, is still one project.
  for (const repository of new Set(rows.map((row) => row.repository))) {
    const names = await sql.all<{ project: string }>(
      `SELECT min(project) AS project FROM sessions WHERE repository = ? AND project > repository
       UNION ALL SELECT min(project) FROM sessions WHERE repository = ? AND project < repository`,
      ...[repository, repository],
    );
    const name = names.find(({ project }) => project !== null)?.project;
    if (name)
      await sql.run(
        'UPDATE sessions SET project = ? WHERE repository = ? AND project = ?',
        name,
        repository,
        repository,
      );
  }
}

async function writePassages(sql: Sql, log: number, passages: Harvest['passages']): Promise<void> {
  const rows = passages
    .map(({ record, kind, text }) => ({
      rowid: passageId(log, record, kind),
      text: withBigrams(text).slice(0, MOST_INDEXED_CHARACTERS),
    }))
    // FTS5 begins a new segment whenever an id goes down.
    .sort((a, b) => a.rowid - b.rowid);
  await sql.insert('search', rows);
}

/** Deletes all of a log but its own row. */
export async function clearLog(sql: Sql, log: number): Promise<void> {
  for (const table of ['batches', 'nodes', 'turns', 'tallies', 'anchors', 'sessions', 'cursors', 'cold_keys'])
    await sql.run(`DELETE FROM ${table} WHERE log = ?`, log);
  const range = [passageId(log, 0, 'prompt'), passageId(log + 1, 0, 'prompt')];
  await sql.run('DELETE FROM search WHERE rowid >= CAST(? AS BIGINT) AND rowid < CAST(? AS BIGINT)', ...range);
}

export async function deleteLog(sql: Sql, log: number): Promise<void> {
  await clearLog(sql, log);
  await sql.run('DELETE FROM logs WHERE id = ?', log);
}
