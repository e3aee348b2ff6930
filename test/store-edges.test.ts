// Logs in the places and states that are easily forgotten.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { forget } from '@memscribe/store';
import { createDatabase } from '@memscribe/testkit';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { newArchive, put } from './support/archive.ts';
import { claudeTurns } from './support/histories.ts';
import { toLines } from './support/logs.ts';
import { CLI, FAKE_TOKEN, memscribe, scratch, scratchFile } from './support/scratch.ts';
import { ENGINES } from './support/stores.ts';

const original = toLines(claudeTurns([0, 1, 2], { sessionId: 'a' }));
const fork = toLines(
  claudeTurns([0, 1, 3], { sessionId: 'b' }).map((record, at) => (at === 1 ? { ...record, session_id: 'a' } : record)),
);
const cli = (home, ...args) => memscribe(args, { env: { HOME: home } });
const sessionsIn = (home) => JSON.parse(cli(home, 'sessions', '--json', '--no-sync').stdout).sessions;

describe.each(ENGINES)('on %s', (engine) => {
  test('a fork that names its original is the fork, though its file is the older', async () => {
    const archive = await newArchive(engine);
    const first = scratchFile(fork);
    await sleep(20);
    await archive.syncFiles('claude_code', first, scratchFile(original));
    expect((await archive.read()).of('user_turn').map((turn) => turn.session_id)).toEqual(['a', 'a', 'a', 'b']);
  });

  test('forgetting it before its original is stored does not lock that out', async () => {
    const archive = await newArchive(engine);
    await archive.syncFiles('claude_code', scratchFile(fork));
    await forget(archive.store, { sessions: ['b'] });
    await archive.syncFiles('claude_code', scratchFile(original));
    expect((await archive.read()).prompts).toHaveLength(3);
  });

  test("OpenCode's fork goes with its original, which it does not name", async () => {
    const [archive, path] = [await newArchive(engine), join(scratch(), 'opencode.db')];
    await createDatabase(path, readFileSync('fixtures/opencode/1.19.5/fork.sql', 'utf8'));
    await archive.syncFiles('opencode', path);
    const before = await archive.read();
    const source = before.of('session_start').find((start) => start.continues)?.continues.session_id;
    expect(before.prompts).toHaveLength(2);
    expect(await forget(archive.store, { sessions: [source] })).toHaveLength(2);
  });
});

test('a UTF-16 log is refused, since its secrets would not be seen', () => {
  const home = scratch({ '.claude/projects/p/a.jsonl': Buffer.from(`\uFEFF${original}${FAKE_TOKEN}\n`, 'utf16le') });
  expect(cli(home, 'sync')).toMatchObject({ status: 1, stderr: expect.stringContaining('it is UTF-16') });
  expect(cli(home, 'replay', '--no-sync').stdout).toBe('');
});

test('a log that names no folder is excluded by the place that its tool keeps it in', () => {
  const transcript = (text) => toLines([{ role: 'user', message: { content: [{ type: 'text', text }] } }]);
  const hash = createHash('sha256').update('/srv/secret').digest('hex');
  const home = scratch({
    '.config/memscribe/memscribe.toml': 'exclude = ["/srv/secret"]',
    '.cursor/projects/srv-secret-api/agent-transcripts/one.jsonl': transcript('Hidden.'),
    '.cursor/projects/srv-secrets/agent-transcripts/two.jsonl': transcript('Shown.'),
    [`.gemini/tmp/${hash}/chats/session-1.jsonl`]: toLines([{ sessionId: 'three', projectHash: hash }]),
  });
  cli(home, 'sync');
  expect(sessionsIn(home).map((session) => session.session_id)).toEqual(['two']);
});

test('sync takes files from anywhere, and names one that is no log', () => {
  const home = scratch();
  const { status, stdout, stderr } = cli(home, 'sync', scratchFile('my notes\n', 'notes.txt'), scratchFile(original));
  expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringContaining('1 new session') });
  expect(stderr).toContain('notes.txt');
});

test('forget says that a misspelt project has no sessions', () => {
  const home = scratch({ '.claude/projects/p/a.jsonl': original });
  expect(cli(home, 'forget', '--project', 'shopp', '--yes')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('shopp'),
  });
});

test('watch starts over with a changed config, and where its store was deleted', async () => {
  const home = scratch({ '.claude/projects/p/a.jsonl': original });
  const child = spawn(process.execPath, [CLI, 'watch'], { env: { HOME: home } });
  onTestFinished(() => void child.kill('SIGKILL'));
  let said = '';
  child.stderr.on('data', (data) => (said += data));
  const started = (times) => vi.waitFor(() => expect(said.split('watching').length - 1).toBe(times), 20_000);
  await started(1);
  await sleep(700);
  rmSync(join(home, '.local'), { recursive: true });
  await started(2);
  expect(existsSync(join(home, '.local/share/memscribe/memscribe.db'))).toBe(true);
  put(join(home, '.config/memscribe/memscribe.toml'), 'exclude = ["/repo"]');
  await started(3);
  put(join(home, '.claude/projects/p/c.jsonl'), toLines(claudeTurns([7], { sessionId: 'c' })));
  await sleep(1000);
  expect(sessionsIn(home).map((session) => session.session_id)).toEqual(['a']);
});
