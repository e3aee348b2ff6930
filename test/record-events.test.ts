import { ADAPTERS } from '@memscribe/capture';
import { findSessions, replay } from '@memscribe/store';
import { RecordReader } from '@memscribe/store/query/record-events';
import { listFixtures } from '@memscribe/testkit';
import { expect, test } from 'vitest';
import { withLog } from '../packages/testkit/src/scratch-log.ts';
import { newArchive, put } from './support/archive.ts';
import { ClaudeLog, CodexLog, toLines } from './support/logs.ts';
import { collect, scratchFile } from './support/scratch.ts';

const TOLD = /turn|choice|tool_|file_edit|compaction/;
const gist = ({ session_id, event_id, kind, timestamp, text, output, path }) =>
  JSON.stringify({ session_id, event_id, kind, timestamp, text, output, path });

/** Each event of `replay` that a record, read alone, does not give. */
function lostAlone({ store }) {
  return store.engine.read(async (sql) => {
    const found = { events: 0, lost: [] };
    for (const session of await findSessions(sql))
      for (const log of session.logs)
        for (const { items } of (await collect(replay(sql, store, [{ ...session, logs: [log] }]))).flat())
          for (const event of items.filter((item) => TOLD.test(item.kind ?? '') && !item.event_id.includes('#end'))) {
            const holds = ({ kind }) => kind === event.kind;
            const [alone] = await new RecordReader(sql, store).around(log, event.provenance.record, { holds });
            found.events++;
            if (!alone?.events.map(gist).includes(gist(event))) found.lost.push([gist(event), alone?.events.map(gist)]);
          }
    return found;
  });
}

test.each(ADAPTERS.filter((adapter) => listFixtures('.', [adapter]).length > 0))(
  'a record of $source alone gives the events of replay',
  async (adapter) => {
    const archive = await newArchive('sqlite');
    for (const fixture of listFixtures('.', [adapter]))
      await withLog(fixture, (path) => archive.syncFiles(adapter.source, path));
    const { events, lost } = await lostAlone(archive);
    expect(events).toBeGreaterThan(0);
    expect(lost).toEqual([]);
  },
);

test('so does one deep in a log of several batches, and a late prompt of a long turn', async () => {
  const codex = new CodexLog().event('task_started', { turn_id: 't1' }).prompt('First.');
  for (let step = 0; step < 30; step++) codex.call('shell', { command: ['ls'] }, `${step} `.repeat(15_000));
  codex.prompt('And a second, in the same turn.');
  const archive = await newArchive('sqlite');
  await archive.syncFiles('codex', scratchFile(codex.text));
  expect((await archive.rows('SELECT id FROM batches')).length).toBeGreaterThan(2);
  expect(await lostAlone(archive)).toEqual({ events: 62, lost: [] });
});

test('so does one in the second of two rollouts that were joined', async () => {
  const rollouts = ['first', 'second'].map((id) => {
    const codex = new CodexLog({ id });
    for (let turn = 0; turn < 8; turn++) codex.prompt(`Prompt ${turn}`);
    return codex.text;
  });
  const archive = await newArchive('sqlite');
  await archive.syncFiles('codex', scratchFile(rollouts.join('')));
  expect((await lostAlone(archive)).lost).toEqual([]);
});

test('the records around one come in order, and a vanished one says so', async () => {
  const claude = new ClaudeLog();
  for (let turn = 0; turn < 20; turn++) claude.user(`Prompt ${turn}`).assistant(`Reply ${turn}`);
  const archive = await newArchive('sqlite');
  const path = scratchFile(claude.text);
  await archive.syncFiles('claude_code', path);
  await archive.syncFiles('claude_code', put(path, toLines(claude.records.slice(0, -2))));
  const [{ id }] = await archive.rows('SELECT id FROM logs');
  const around = (record, options) =>
    archive.store.engine.read(async (sql) =>
      (await new RecordReader(sql, archive.store).around(id, record, options)).map((each) => [
        each.events[0].text,
        each.isVanished,
      ]),
    );
  expect(await around(30, { before: 1, after: 1 })).toEqual([
    ['Reply 14', false],
    ['Prompt 15', false],
    ['Reply 15', false],
  ]);
  expect(await around(38)).toEqual([['Prompt 19', true]]);
  expect(await around(99)).toEqual([]);
});
