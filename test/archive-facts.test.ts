// What each adapter tells the store, seen through a sync of logs that lie where their tool keeps them.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { itemsOf } from '@memscribe/core';
import { findSessions, listSessions, openStore, replay, statsOf, sync, transcriptOf } from '@memscribe/store';
import { createDatabase } from '@memscribe/testkit';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ClaudeLog, CodexLog, toLines } from './support/logs.ts';
import { collect, scratch } from './support/scratch.ts';

const HAPPY = 'happy_path_decision_then_edits';
const POSTGRES = "Let's use Postgres instead of MySQL for the orders service.";
const fixture = (path) => readFileSync(`fixtures/${path}`, 'utf8');
const recordsOf = (path) =>
  fixture(path)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const piPath = (id) => `.pi/agent/sessions/shop/2026-01-01T00-00-00-000Z_${id}.jsonl`;
const clinePath = (id) => `.cline/data/sessions/${id}/${id}.messages.json`;
const CURSOR_EDITOR = '.config/Cursor/User/globalStorage/state.vscdb';
const VSCODE = '.config/Code/User/workspaceStorage/w';

async function archive() {
  const home = scratch();
  const store = await openStore({ location: join(home, 'store.db') });
  onTestFinished(() => store.engine.close());
  const read = (query) => store.engine.read(query);
  return {
    /** Writes the files, a database from its SQL, and syncs. */
    async add(files) {
      for (const [name, text] of Object.entries<string>(files)) {
        mkdirSync(dirname(join(home, name)), { recursive: true });
        if (name.endsWith('db')) await createDatabase(join(home, name), text);
        else writeFileSync(join(home, name), text);
      }
      expect((await sync(store, { home, env: {} })).problems).toEqual([]);
    },
    sessions: async () => (await read((sql) => listSessions(sql, store))).sessions,
    total: async () => (await read((sql) => statsOf(sql, store))).total,
    resume: async (id) => (await read((sql) => transcriptOf(sql, store, id))).resume,
    async prompts() {
      const records = await read(async (sql) => collect(replay(sql, store, await findSessions(sql))));
      const turns = itemsOf(
        records.flat().flatMap(({ items }) => items),
        'user_turn',
      );
      return turns.filter(({ origin }) => origin === 'human');
    },
  };
}

const claude = (...more) => new ClaudeLog().user(POSTGRES).assistant('Yes.').text + toLines(more);
const [qwenOpening] = recordsOf('qwen/0.24.4/ban.jsonl');
const qwenTitle = (customTitle, titleSource) => ({
  ...{ ...qwenOpening, message: undefined, uuid: customTitle, type: 'system', subtype: 'custom_title' },
  systemPayload: { customTitle, titleSource },
});
const opencode = (title) => `${fixture(`opencode/1.19.5/${HAPPY}.sql`)}; UPDATE session SET title = '${title}'`;
const cursorCli = (name) => fixture('cursor/cli/tool_failure.sql').replace('"name":"Orders"', `"name":"${name}"`);
const vscodeSession = (fields) => JSON.stringify({ ...JSON.parse(fixture(`vscode/json/${HAPPY}.json`)), ...fields });
const clineSession = () =>
  JSON.parse(fixture(`cline/sdk-1/${HAPPY}/1772442000000_demo0/1772442000000_demo0.messages.json`));

describe('a title and a resume command', () => {
  it.each([
    [
      'Claude Code, where a chosen title outlasts a made one',
      '.claude/projects/shop/s1.jsonl',
      claude(
        { type: 'custom-title', customTitle: 'Orders', sessionId: 's1' },
        { type: 'ai-title', aiTitle: 'Made up', sessionId: 's1' },
      ),
      'Orders',
      'claude --resume ID',
    ],
    [
      'Claude Code, whose summary may be of another session',
      '.claude/projects/shop/s1.jsonl',
      toLines([{ type: 'summary', summary: 'Something else', leafUuid: 'elsewhere' }]) + claude(),
      POSTGRES,
      'claude --resume ID',
    ],
    [
      'Codex',
      '.codex/sessions/2026/01/01/rollout-a.jsonl',
      new CodexLog().prompt(POSTGRES).event('thread_name_updated', { thread_id: 'thread', thread_name: 'Orders' }).text,
      'Orders',
      'codex resume ID',
    ],
    [
      'Gemini',
      '.gemini/tmp/shop/chats/session-a.jsonl',
      fixture(`gemini/0.72.0/${HAPPY}.jsonl`) + toLines([{ $set: { summary: 'Orders' } }]),
      'Orders',
      'gemini --resume ID',
    ],
    [
      'Gemini, as a document',
      '.gemini/tmp/shop/chats/session-a.json',
      JSON.stringify({ ...JSON.parse(fixture(`gemini/0.34.0/${HAPPY}.json`)), summary: 'Orders' }),
      'Orders',
      'gemini --resume ID',
    ],
    [
      'Copilot',
      '.copilot/session-state/a/events.jsonl',
      fixture(`copilot/1.0.102/${HAPPY}.jsonl`),
      POSTGRES,
      'copilot --resume=ID',
    ],
    ['OpenCode', '.local/share/opencode/opencode.db', opencode('Orders'), 'Orders', 'opencode --session ID'],
    [
      'OpenCode, before it has a title',
      '.local/share/opencode/opencode.db',
      opencode('New session - 2026-03-02T09:00:00.000Z'),
      expect.stringContaining(POSTGRES),
      'opencode --session ID',
    ],
    [
      'Qwen',
      '.qwen/projects/shop/chats/a.jsonl',
      toLines([qwenOpening, qwenTitle('Orders', 'manual'), qwenTitle('Made up', 'auto')]),
      'Orders',
      'qwen --resume ID',
    ],
    [
      'pi',
      piPath('a'),
      fixture(`pi/1.11.0/${HAPPY}.jsonl`) +
        toLines([
          {
            type: 'session_info',
            id: '0000aaaa',
            parentId: recordsOf(`pi/1.11.0/${HAPPY}.jsonl`).at(-1).id,
            name: 'Orders',
          },
        ]),
      'Orders',
      'pi --session ID',
    ],
    [
      'Hermes',
      '.hermes/state.db',
      `${fixture(`hermes/database/${HAPPY}.sql`)}; ALTER TABLE sessions ADD title TEXT; UPDATE sessions SET title = 'Orders'`,
      'Orders',
      'hermes --resume ID',
    ],
    ['Cline', clinePath('a'), JSON.stringify(clineSession()), POSTGRES, 'cline --id ID'],
    ["Cursor's CLI", '.cursor/chats/a/b/store.db', cursorCli('Orders'), 'Orders', 'cursor-agent --resume ID'],
    [
      "Cursor's CLI, before it has a name",
      '.cursor/chats/a/b/store.db',
      cursorCli('New Agent'),
      expect.not.stringContaining('New Agent'),
      'cursor-agent --resume ID',
    ],
    [
      "Cursor's editor",
      CURSOR_EDITOR,
      `${fixture(`cursor/ide/${HAPPY}.sql`)};
       UPDATE cursorDiskKV SET value = json_set(CAST(value AS TEXT), '$.name', 'Orders') WHERE key LIKE 'composerData:%'`,
      'Orders',
      undefined,
    ],
    ['VS Code', `${VSCODE}/chatSessions/a.json`, vscodeSession({ customTitle: 'Orders' }), 'Orders', undefined],
    ['Zed', '.local/share/zed/threads/threads.db', fixture(`zed/0.3.0/${HAPPY}.sql`), 'Shop', undefined],
  ])('of %s', async (_, path, text, title, command) => {
    const { add, sessions, resume } = await archive();
    await add({ [path]: text });
    const [session, ...others] = await sessions();
    expect([session.title, others]).toEqual([title, []]);
    expect((await resume(session.session_id))?.words.join(' ')).toBe(command?.replace('ID', session.session_id));
  });
});

describe('a fork counts what it copied once', () => {
  const LATER = '2027-01-01T00:00:00.000Z';

  it.each([`pi/1.11.0/${HAPPY}.jsonl`, 'pi/v1/multi_edit_single_commit.jsonl'])('in %s', async (path) => {
    const [header, ...entries] = recordsOf(path);
    const ids = header.version ? { id: '0000aaaa', parentId: entries.at(-1).id } : {};
    const own = { type: 'message', ...ids, timestamp: LATER, message: { role: 'user', content: 'Go on.' } };
    const fork = { ...header, id: 'fork', timestamp: LATER, parentSession: `/${piPath(header.id)}` };
    const { add, total, prompts } = await archive();
    await add({ [piPath(header.id)]: fixture(path) });
    const before = await total();
    await add({ [piPath('fork')]: toLines([fork, ...entries, own]) });
    expect(before.edits).toBeGreaterThan(0);
    expect(await total()).toEqual({ ...before, sessions: 2, prompts: before.prompts + 1 });
    expect((await prompts()).filter(({ session_id }) => session_id === 'fork').map(({ text }) => text)).toEqual([
      'Go on.',
    ]);
  });

  it('but pi sessions that only share short ids are no copies', async () => {
    const text = fixture(`pi/1.11.0/${HAPPY}.jsonl`);
    const other = text.replace(/"id":"[^"]+"/, '"id":"other"').replaceAll('"2026-', '"2027-');
    const { add, prompts } = await archive();
    await add({ [piPath('a')]: text, [piPath('other')]: other });
    expect((await prompts()).map((turn) => turn.text)).toEqual([POSTGRES, POSTGRES]);
  });

  it('in Cline', async () => {
    const original = clineSession();
    const own = { id: 'msg_own', role: 'user', content: [{ type: 'text', text: 'Go on.' }], ts: Date.parse(LATER) };
    const fork = { ...original, sessionId: 'fork', messages: [...original.messages, own] };
    const { add, total, prompts } = await archive();
    await add({ [clinePath('a')]: JSON.stringify(original) });
    const before = await total();
    await add({ [clinePath('fork')]: JSON.stringify(fork) });
    expect(before.edits).toBeGreaterThan(0);
    expect(await total()).toEqual({ ...before, sessions: 2, prompts: 2 });
    expect((await prompts()).map(({ text }) => text).sort()).toEqual(['Go on.', POSTGRES]);
  });
});

describe('a stand-in counts only until the real account arrives', () => {
  const task = (name) => ({
    [`.cline/data/tasks/1772442000000/${name}`]: fixture(`cline/cline-3/${HAPPY}/1772442000000/${name}`),
  });
  const inEditor = { [CURSOR_EDITOR]: fixture(`cursor/ide/${HAPPY}.sql`) };
  const transcripts = '.cursor/projects/shop/agent-transcripts';

  it.each([
    [
      'cursor/transcript',
      { [`${transcripts}/chat-1/chat-1.jsonl`]: fixture('cursor/transcript/ban.jsonl') },
      'cursor/ide',
      inEditor,
    ],
    [
      'cursor/text',
      { [`${transcripts}/chat-1.txt`]: fixture('cursor/text/rejected_alternative.txt') },
      'cursor/ide',
      inEditor,
    ],
    [
      'vscode/transcript',
      {
        [`${VSCODE}/GitHub.copilot-chat/transcripts/demo-transcript.jsonl`]: fixture(
          'vscode/transcript/rejected_alternative.jsonl',
        ),
      },
      'vscode/session',
      { [`${VSCODE}/chatSessions/demo-transcript.json`]: vscodeSession({ sessionId: 'demo-transcript' }) },
    ],
    ['cline/ui-messages', task('ui_messages.json'), 'cline/task', task('api_conversation_history.json')],
  ])('%s', async (poorVariant, poor, richVariant, rich) => {
    const { add, total, prompts } = await archive();
    const variants = async () => [...new Set((await prompts()).map(({ variant }) => variant))];
    await add(poor);
    expect(await variants()).toEqual([poorVariant]);
    await add(rich);
    expect(await variants()).toEqual([richVariant]);
    const clean = await archive();
    await clean.add({ ...poor, ...rich });
    expect(await total()).toEqual(await clean.total());
  });
});
