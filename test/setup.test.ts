import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { hookStatus } from '../packages/cli/src/setup/agents.ts';
import { whileLocked } from '../packages/cli/src/setup/file-change.ts';
import { addHooks, removeHooks } from '../packages/cli/src/setup/hooks.ts';
import { Plan } from '../packages/cli/src/setup/plan.ts';
import { setTomlServer } from '../packages/cli/src/setup/servers.ts';
import { TomlFile } from '../packages/cli/src/setup/toml-file.ts';
import { ClaudeLog } from './support/logs.ts';
import { CLI, FAKE_TOKEN, memscribe, scratch } from './support/scratch.ts';

const SETTINGS = '.claude/settings.json';
const COMMAND = 'node cli hook --added-by=memscribe';
const OWN = { type: 'command', command: 'say done' };
const setup = (home, args = ['--yes'], env = {}) => memscribe(['setup', ...args], { env: { HOME: home, ...env } });
const textOf = (...path) => readFileSync(join(...path), 'utf8');
const parsed = (text) => JSON.parse(text.replace('\uFEFF', ''));

afterEach(() => void vi.unstubAllEnvs());

function edited(home, edit) {
  vi.stubEnv('XDG_DATA_HOME', home);
  const plan = new Plan();
  plan.edit(join(home, SETTINGS), edit);
  plan.apply();
  expect(plan.problems).toEqual([]);
  return textOf(home, SETTINGS);
}

const add = (file) => addHooks(file, COMMAND);

test('shows the change and nothing else of the file, and makes it only when told', () => {
  const text = JSON.stringify({ env: { KEY: FAKE_TOKEN } });
  const home = scratch({ [SETTINGS]: text });
  const { status, stdout, stderr } = setup(home, []);
  expect([status, textOf(home, SETTINGS)]).toEqual([2, text]);
  expect(stdout).toMatch(/settings.json\n {2}\+ hooks.SessionStart: .* hook /);
  expect(stdout).not.toContain('KEY');
  expect(stderr).toContain('--yes');
  expect(existsSync(join(home, '.codex'))).toBe(false);
});

test('sets up both agents where their variables say, once, and undoes it', () => {
  const text = '{"model": "opus"}';
  const home = scratch({ 'dotfiles/claude.json': text, 'c/x': '', 'x/config.toml': '' });
  const env = { CLAUDE_CONFIG_DIR: join(home, 'c'), CODEX_HOME: join(home, 'x') };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  symlinkSync('../dotfiles/claude.json', join(home, 'c/settings.json'));
  chmodSync(join(home, 'dotfiles/claude.json'), 0o640);
  expect(hookStatus().map(({ hasHook }) => hasHook)).toEqual([false, false]);

  expect(setup(home, ['--yes'], env).status).toBe(0);
  expect(hookStatus().map(({ hasHook }) => hasHook)).toEqual([true, true]);
  expect(lstatSync(join(home, 'c/settings.json')).isSymbolicLink()).toBe(true);
  expect(statSync(join(home, 'c/settings.json')).mode & 0o777).toBe(0o640);
  expect(setup(home, [], env)).toMatchObject({ status: 0, stdout: expect.stringContaining('already') });

  expect(setup(home, ['--undo', '--yes'], env).status).toBe(0);
  expect(textOf(home, 'c/settings.json')).toBe(text);
  expect(existsSync(join(home, 'x/hooks.json'))).toBe(false);
});

test('writes a command that runs without a PATH, from a folder with any name', async () => {
  const home = scratch({ '.claude/log.jsonl': new ClaudeLog().user('Hooked').text });
  const folder = join(home, `Zoë's "tools" $HOME`);
  cpSync('dist', join(folder, 'dist'), { recursive: true });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  const env = { HOME: home, PATH: '' };
  spawnSync(process.execPath, [join(folder, 'dist/cli.cjs'), 'setup', '-y', '--db', 'my store.db'], {
    env,
    cwd: folder,
  });
  const { command } = parsed(textOf(home, SETTINGS)).hooks.Stop[0].hooks[0];
  const input = JSON.stringify({ transcript_path: join(home, '.claude/log.jsonl') });
  expect(spawnSync('/bin/sh', ['-c', command], { env, input }).status).toBe(0);
  const replay = () => memscribe(['replay', '--no-sync', '--db', join(folder, 'my store.db')]).stdout;
  await vi.waitFor(() => expect(replay()).toContain('Hooked'), { timeout: 30_000 });
});

test.each([
  ['{\n  "a": 1,\n}', 'not valid JSON at line 3'],
  ['[]', 'not a JSON object'],
  ['{"hooks": {"Stop": {}}}', '"hooks.Stop" is not a list'],
  [Buffer.from('\uFEFF{}', 'utf16le'), 'not UTF-8'],
])('leaves %j alone, and sets up the other agent', (content, cause) => {
  const home = scratch({ [SETTINGS]: content, '.codex/config.toml': '' });
  expect(setup(home)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
  expect(readFileSync(join(home, SETTINGS))).toEqual(Buffer.from(content));
  expect(parsed(textOf(home, '.codex/hooks.json')).hooks.Stop).toHaveLength(1);
});

test("puts no password into an agent's settings", () => {
  const home = scratch({ [SETTINGS]: '{}' });
  const { status, stdout, stderr } = setup(home, ['--yes', '--db', 'postgres://me:hunter2@localhost/team']);
  expect([status, textOf(home, SETTINGS)]).toEqual([2, '{}']);
  expect(stdout + stderr).not.toContain('hunter2');
});

test('keeps any layout, and undoing gives back every byte', () => {
  const groups = fc.constantFrom([], [{ hooks: [OWN] }], [{ matcher: '}"', hooks: [] }, { hooks: [OWN, OWN] }]);
  const hooks = fc.dictionary(fc.constantFrom('SessionStart', 'Stop', 'SessionEnd', 'PreToolUse'), groups);
  const settings = fc.record({ z: fc.jsonValue({ maxDepth: 2 }), hooks, a: fc.string() }, { requiredKeys: [] });
  const layout = fc.tuple(fc.constantFrom('', '  ', '    ', '\t'), fc.boolean(), fc.boolean());
  const property = fc.property(settings, layout, (value, [indent, isWindows, isEnded]) => {
    const laidOut = (json) => {
      const text = JSON.stringify(json, null, indent) + (isEnded ? '\n' : '');
      return isWindows ? `\uFEFF${text.replaceAll('\n', '\r\n')}` : text;
    };
    const home = scratch({ [SETTINGS]: laidOut(value) });
    const text = edited(home, add);
    expect(parsed(text).hooks.Stop.at(-1).hooks[0].command).toBe(COMMAND);
    if (indent && Object.keys(value).length > 0) expect(text).toBe(laidOut(parsed(text)));
    expect(edited(home, add)).toBe(text);
    expect(edited(home, removeHooks)).toBe(laidOut(value));
    expect(existsSync(join(home, 'memscribe/setup.json'))).toBe(false);
  });
  fc.assert(property, { seed: 6, numRuns: 60 });
  for (const text of ['', '\n', '{ }', '{"n": 1.0, "2": 12345678901234567890, "hooks": {\n}}']) {
    const home = scratch({ [SETTINGS]: text });
    edited(home, add);
    expect(edited(home, removeHooks)).toBe(text);
  }
});

test('renews its own entries, and leaves what the person wrote before or since', () => {
  const byHand = [{ hooks: [{ type: 'command', command: 'memscribe hook' }] }];
  const home = scratch({ [SETTINGS]: JSON.stringify({ hooks: { SessionEnd: byHand } }) });
  edited(home, add);
  const settings = parsed(edited(home, (file) => addHooks(file, `new ${COMMAND}`)));
  expect(settings.hooks.Stop).toMatchObject([{ hooks: [{ command: `new ${COMMAND}` }] }]);
  settings.hooks.Stop[0].hooks.push(OWN);
  writeFileSync(join(home, SETTINGS), JSON.stringify({ ...settings, model: 'opus' }));
  expect(parsed(edited(home, removeHooks))).toEqual({
    hooks: { SessionEnd: byHand, Stop: [{ hooks: [OWN] }] },
    model: 'opus',
  });
});

test('keeps a change made while it was asking, and makes none that it has not shown', () => {
  const home = scratch({ [SETTINGS]: '{"a": 1}' });
  const plans = [new Plan(), new Plan()];
  for (const plan of plans) plan.edit(join(home, SETTINGS), add);
  writeFileSync(join(home, SETTINGS), '{"a": 2}');
  expect(plans.map((plan) => plan.apply().length)).toEqual([1, 0]);
  expect(parsed(textOf(home, SETTINGS))).toMatchObject({ a: 2, hooks: { Stop: [{}] } });
  expect(plans[1].problems).toEqual([expect.stringContaining('changed meanwhile')]);
});

test('recall is off until asked for, stays through a renewal, and comes out alone', () => {
  const home = scratch({ [SETTINGS]: '{}' });
  const recalling = () => textOf(home, SETTINGS).match(/.*--recall.*/g) ?? [];
  setup(home, ['-y', '--hook', '--db', '/own.db']);
  const without = textOf(home, SETTINGS);
  expect(recalling()).toEqual([]);
  setup(home, ['-y', '--recall']);
  expect(parsed(textOf(home, SETTINGS)).hooks.SessionStart[0].hooks[0].command).toMatch(/ --recall --db \/own.db$/);
  expect(setup(home, ['--hook', '--db', '/own.db']).stdout).toContain('already');
  expect(recalling()).toHaveLength(1);
  setup(home, ['-y', '--undo', '--recall']);
  expect([textOf(home, SETTINGS), existsSync(join(home, '.claude.json'))]).toEqual([without, false]);
});

test('offers the server to three agents, shows nothing of theirs, and undoes it byte for byte', () => {
  const files = {
    '.claude.json': JSON.stringify({ oauthAccount: { emailAddress: 'private' }, pasted: 'x'.repeat(2e7) }, null, 2),
    '.codex/config.toml': '# private\r\nmodel = "m"\r\n\r\n[mcp_servers.other]\r\ncommand = "private" # mine\r\n',
    '.cursor/mcp.json': '{"mcpServers": {}}',
  };
  const home = scratch({ ...files, [SETTINGS]: '{}' });
  const servers = () => [
    parsed(textOf(home, '.claude.json')).mcpServers.memscribe,
    new TomlFile(join(home, '.codex/config.toml')).valueAt(['mcp_servers', 'memscribe']),
    parsed(textOf(home, '.cursor/mcp.json')).mcpServers.memscribe,
  ];
  const running = (...options) => Array(3).fill({ command: process.execPath, args: [CLI, 'mcp', ...options] });
  const { status, stdout } = setup(home, ['-y', '--mcp']);
  expect([status, stdout.includes('private'), textOf(home, SETTINGS)]).toEqual([0, false, '{}']);
  expect(servers()).toMatchObject(running());
  expect(setup(home, ['--mcp']).stdout).toContain('already');
  setup(home, ['-y', '--db', '/a "b" $&.db']);
  expect(servers()).toMatchObject(running('--db', '/a "b" $&.db'));
  expect(setup(home, ['-y', '--undo', '--mcp']).status).toBe(0);
  for (const [name, text] of Object.entries(files)) expect(textOf(home, name) === text, name).toBe(true);
  expect(textOf(home, SETTINGS)).toContain('hook');
  expect(readdirSync(home).filter((name) => name.startsWith('.claude.json'))).toEqual(['.claude.json']);
});

function tomlEdited(home, server) {
  vi.stubEnv('XDG_DATA_HOME', home);
  const [plan, path] = [new Plan(), join(home, 'config.toml')];
  plan.editAs(TomlFile, path, (file) => setTomlServer(file, server));
  plan.apply();
  return plan.problems[0] ?? (existsSync(path) ? textOf(path) : null);
}

const SERVER = { command: 'node', args: ['mcp'] };

test.each([null, '', '\n', 'a = 1', '\uFEFF# Note', 'n = 9007199254740993\nd = 2026-01-01\n\n'])(
  'adds a table to the TOML %j, and takes it out',
  (text) => {
    const home = scratch(text === null ? {} : { 'config.toml': text });
    expect(tomlEdited(home, SERVER)).toContain('[mcp_servers.memscribe]\ncommand = "node"\n');
    expect(tomlEdited(home, null)).toBe(text);
  },
);

test("takes out what Codex has added to the server's table, and leaves the person's own", () => {
  const home = scratch({ 'config.toml': 'a = 1\n' });
  const later = '\n[mcp_servers.memscribe.tools.why]\napproval_mode = "approve"\n\n# Mine\n[projects."/x"]\nb = 2\n';
  writeFileSync(join(home, 'config.toml'), tomlEdited(home, SERVER) + later);
  expect(tomlEdited(home, null)).toBe('a = 1\n\n# Mine\n[projects."/x"]\nb = 2\n');

  const edit = (text, server) => tomlEdited(scratch({ 'config.toml': text }), server);
  const own = '[mcp_servers.memscribe]\ncommand = "mine"\n';
  expect([edit(own, SERVER), edit(own, null)]).toEqual([own, own]);
  expect(edit('mcp_servers = { other = { command = "x" } }\n', SERVER)).toContain('by hand');
  expect(edit('a = 1\nkey = private', SERVER)).toMatch(/not valid TOML at line 2$/);
});

test("writes Claude Code's file under its lock, or past one that was left behind", () => {
  const lock = join(scratch(), '.claude.json.lock');
  expect([whileLocked(lock, () => existsSync(lock)), existsSync(lock)]).toEqual([true, false]);
  mkdirSync(lock);
  utimesSync(lock, 0, 0);
  expect(whileLocked(lock, () => 'written')).toBe('written');
});
