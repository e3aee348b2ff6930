// What spans files counts once, in whichever order and however slowly the files arrive.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createDatabase } from '@memscribe/testkit';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { append, newArchive, parsed, put } from './support/archive.ts';
import {
  claudeTurn,
  claudeTurns,
  codexTurn,
  GEMINI_HEADER,
  geminiDocument,
  geminiTurn,
  promptOf,
} from './support/histories.ts';
import { ClaudeLog, CodexLog, toLines } from './support/logs.ts';
import { scratch, scratchFile } from './support/scratch.ts';
import { ENGINES } from './support/stores.ts';

const CLAUDE = 'claude_code';
const fixture = (name) => readFileSync(`fixtures/${name}`, 'utf8');
const linesOf = (text) => text.split(/(?<=\n)/);
const pathsOf = (episodes) => episodes.map(({ path }) => path).sort();
const filesOf = (turns) => turns.map((turn) => `/repo/${turn}.ts`);

/**
 * Writes the logs in random steps, each followed by a sync of that log alone, and gives `check` the result. Of two logs
 * with the same history the older file is the original, so all are made beforehand, in their order.
 */
function howeverTheyArrive(engine, source, logs, check) {
  const step = fc.record({ log: fc.nat(logs.length - 1), lines: fc.constantFrom(1, 1, 2, 3, 7, 99) });
  const steps = fc.array(step, { maxLength: 16, size: 'max' });
  return fc.assert(
    fc.asyncProperty(steps, fc.boolean(), async (script, isReversed) => {
      const [archive, folder] = [await newArchive(engine), scratch()];
      const files = [];
      for (const [index, text] of logs.entries()) {
        files.push({ path: put(join(folder, `${index}.jsonl`), ''), waiting: linesOf(text) });
        await new Promise((resolve) => setTimeout(resolve, 11));
      }
      const rest = logs.map((_, log) => ({ log, lines: Number.POSITIVE_INFINITY }));
      for (const { log, lines } of [...script, ...(isReversed ? rest.reverse() : rest)]) {
        const { path, waiting } = files[log];
        if (waiting.length > 0) await archive.syncFiles(source, append(path, waiting.splice(0, lines).join('')));
      }
      check(await archive.read());
      await archive.close();
    }),
    { seed: 6, numRuns: Number(process.env.SCRIPT_RUNS ?? (engine === 'sqlite' ? 10 : 2)) },
  );
}

describe.each(ENGINES)('on %s', (engine) => {
  const session = (sessionId, turns) => toLines(claudeTurns(turns, { sessionId }));

  test('forks, and a fork of a fork, count once', () =>
    howeverTheyArrive(
      engine,
      CLAUDE,
      [session('a', [0, 1, 2]), session('b', [0, 1, 3]), session('c', [0, 1, 3, 4]), session('d', [0, 5])],
      ({ of, standing }) => {
        const owners = of('user_turn').map(({ session_id, event_id }) => `${session_id} ${event_id}`);
        expect(owners).toEqual(['a t0.0', 'a t1.0', 'a t2.0', 'b t3.0', 'c t4.0', 'd t5.0']);
        expect(pathsOf(standing('episode'))).toEqual(filesOf([0, 1, 2, 3, 4, 5]));
        expect([of('usage').length, of('assistant_turn').filter(({ text }) => text).length]).toEqual([6, 6]);
        expect(of('session_start').map(({ continues }) => continues?.session_id)).toEqual([undefined, 'a', 'b', 'a']);
      },
    ));

  test('a fork that arrives before the end of its last copied turn counts once', async () => {
    const [archive, lines] = [await newArchive(engine), linesOf(session('a', [0]))];
    const original = scratchFile(lines.slice(0, 2).join(''));
    await archive.syncFiles(CLAUDE, original);
    await archive.syncFiles(CLAUDE, scratchFile(session('b', [0, 1])));
    await archive.syncFiles(CLAUDE, append(original, lines.slice(2).join('')));
    expect(pathsOf((await archive.read()).of('episode'))).toEqual(filesOf([0, 1]));
  });

  test('an original that grows does not have its fork derived again', async () => {
    const [archive, original] = [await newArchive(engine), scratchFile(session('a', [0]))];
    await archive.syncFiles(CLAUDE, original, scratchFile(session('b', [0, 1])));
    await archive.store.engine.write((sql) => sql.run("UPDATE batches SET data = 'unreadable' WHERE log = 2"));
    const report = await archive.syncFiles(
      CLAUDE,
      append(original, toLines(claudeTurn(2, { after: 0, sessionId: 'a' }))),
    );
    expect(report).toMatchObject({ problems: [], tools: [{ records: 4 }] });
  });

  test('a resume in 1.0, which gives each record a new uuid, counts once', () => {
    const old = (sessionId, turns) =>
      session(sessionId, turns)
        .replaceAll('2.1.100', '1.0.69')
        .replace(/"t(\d\.\d)"/g, `"${sessionId}$1"`);
    return howeverTheyArrive(engine, CLAUDE, [old('a', [0, 1]), old('b', [0, 1, 2])], ({ prompts, of }) => {
      expect(prompts).toEqual([0, 1, 2].map(promptOf));
      expect(pathsOf(of('episode'))).toEqual(filesOf([0, 1, 2]));
    });
  });

  test("a subagent in its parent's log and its own counts once, and works for the parent's decision", () => {
    const own = claudeTurn(1).map((record) => ({ ...record, isSidechain: true, agentId: 'a1' }));
    const parent = new ClaudeLog().user(promptOf(0)).call('Task', { prompt: promptOf(1) });
    for (const message of own)
      parent.add({
        type: 'progress',
        data: { type: 'agent_progress', agentId: 'a1', message },
        parentToolUseID: 'call1',
      });
    return howeverTheyArrive(engine, CLAUDE, [parent.text, toLines(own)], ({ of, events }) => {
      const [decision, ...others] = of('decision').filter(({ session_id }) => session_id === 's1');
      expect(others).toEqual([]);
      expect(of('episode')).toMatchObject([{ session_id: 'agent-a1@s1' }]);
      expect(of('binding')).toMatchObject([{ from: decision.id, to: of('episode')[0].id, rule_id: 'subagent' }]);
      expect(new Set(events.map((event) => event.session_id + event.event_id)).size).toBe(events.length);
    });
  });

  /** A file of a paginated Codex thread, whose first record has the ordinal `from`. A turn has five records. */
  function page(from, turns) {
    const timestamp = codexTurn(turns[0])[0].timestamp;
    const base = from > 0 && { history_base: { thread_id: 'thread', end_ordinal_exclusive: from } };
    const [header] = new CodexLog({ timestamp, ...base }).records;
    const records = [{ ...header, timestamp }, ...turns.flatMap(codexTurn)];
    return toLines(records.map((record, index) => ({ ...record, ordinal: from + index })));
  }

  test.each([
    ['once', [page(0, [0, 1, 2]), page(11, [3])], [2]],
    ['twice, further back', [page(0, [0, 1, 2]), page(11, [3]), page(6, [4])], [1, 2, 3]],
    ['twice, less far', [page(0, [0, 1, 2]), page(6, [3, 4]), page(12, [5])], [1, 2, 4]],
  ])('Codex rewinds %s', (_how, logs, undone) =>
    howeverTheyArrive(engine, 'codex', logs, (stored) => {
      expect(pathsOf(stored.undone('episode'))).toEqual(filesOf(undone));
      expect(stored.prompts).toEqual(stored.prompts.map((_, turn) => promptOf(turn)));
      const targets = stored.of('retraction').map(({ target }) => target);
      expect(new Set(targets).size).toBe(targets.length);
    }),
  );

  test('a recorded Codex rewind keeps both its files when one is archived', async () => {
    const [archive, home] = [await newArchive(engine), scratch()];
    const [first, second] = ['', '.continued'].map((part) => fixture(`codex/0.177.3/rewind_compaction${part}.jsonl`));
    const live = put(join(home, '.codex/sessions/2026/12/30/rollout-1.jsonl'), first);
    await archive.syncHome(home);
    rmSync(live);
    await archive.syncFiles('codex', put(join(home, '.codex/sessions/2026/12/30/rollout-2.jsonl'), second));
    const before = await archive.read();
    put(join(home, '.codex/archived_sessions/rollout-1.jsonl'), first);
    await archive.syncHome(home);
    expect((await archive.read()).items).toEqual(before.items);
    expect(before.live.prompts).toHaveLength(4);
    expect(before.undone('episode').map(({ diff }) => diff.unified)).toEqual([expect.stringContaining('stripe')]);
  });

  test('a rollout that `codex migrate-rollouts` has rewritten counts nothing twice', async () => {
    const [archive, path] = [await newArchive(engine), scratchFile(fixture('codex/0.120.0/rewind_compaction.jsonl'))];
    const counted = ({ prompts, of, undone }) => [
      ...[prompts, of('tool_call').length, of('assistant_turn').length, of('usage').length],
      ...[of('decision'), of('episode'), undone('episode')].map((nodes) => nodes.map(({ id }) => id)),
    ];
    await archive.syncFiles('codex', path);
    const before = await archive.read();
    // The same session, as 0.177.3 has left it.
    await archive.syncFiles('codex', put(path, readFileSync('test/support/migrated-rollout.jsonl')));
    const after = await archive.read();
    expect(counted(after)).toEqual(counted(before));
    expect([before.live.prompts.length, after.live.prompts.length]).toEqual([4, 3]);
  });

  test('a Codex turn that vanishes and returns in another spelling is the same turn', async () => {
    const [archive, path] = [await newArchive(engine), scratchFile('')];
    const textOf = (turns) => toLines([...new CodexLog().records, ...turns.flatMap(codexTurn)]);
    for (const text of [textOf([0, 1]), textOf([0]), textOf([0, 1]).replaceAll('{"timestamp"', '{ "timestamp"')])
      await archive.syncFiles('codex', put(path, text));
    expect((await archive.read()).items).toEqual((await parsed('codex', path)).items);
  });

  test('a turn that Copilot deletes is retracted, and no other', async () => {
    const [archive, path] = [await newArchive(engine), scratchFile('')];
    for (const stage of ['.before', ''])
      await archive.syncFiles('copilot', put(path, fixture(`copilot/1.0.102/rewind_compaction${stage}.jsonl`)));
    const { prompts, live, undone } = await archive.read();
    expect([prompts.length, live.prompts]).toEqual([4, (await parsed('copilot', path)).prompts]);
    expect(undone('episode').map(({ diff }) => diff.unified)).toEqual([expect.stringContaining('redis')]);
  });

  test("OpenCode's undo that is taken back retracts nothing", async () => {
    const [archive, path] = [await newArchive(engine), join(scratch(), 'opencode.db')];
    await createDatabase(path, fixture('opencode/2.2.5/pending_undo.sql'));
    await archive.syncFiles('opencode', path);
    const before = await archive.read();
    await createDatabase(path, 'UPDATE session_v2 SET revert = NULL');
    await archive.syncFiles('opencode', put(path, readFileSync(path)));
    const after = await archive.read();
    expect(before.undone('episode')).toHaveLength(1);
    expect([after.of('episode'), after.of('retraction')]).toEqual([before.of('episode'), []]);
  });

  test.each([['stays'], ['goes']])("Gemini's document becomes a journal, and %s", async (fate) => {
    const [archive, home] = [await newArchive(engine), scratch()];
    const document = put(join(home, '.gemini/tmp/shop/chats/session-1.json'), geminiDocument([0, 1]));
    await archive.syncHome(home);
    const before = await archive.read();
    if (fate === 'goes') rmSync(document);
    const journal = put(`${document}l`, toLines([GEMINI_HEADER, ...[0, 1].flatMap(geminiTurn)]));
    await archive.syncHome(home);
    append(journal, toLines(geminiTurn(2)));
    await archive.syncHome(home);
    const { prompts, nodes, of } = await archive.read();
    expect([prompts, of('retraction')]).toEqual([[0, 1, 2].map(promptOf), []]);
    expect(nodes.slice(0, before.nodes.length)).toEqual(before.nodes);
  });
});
