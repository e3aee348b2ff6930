// Claude Code and Codex share one shape: {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "…"}]}]}}
import { existsSync, realpathSync } from 'node:fs';
import type { JsonPath } from './json-text.ts';
import type { SettingsFile } from './settings-file.ts';

/** The events, each with its timeout in seconds. Codex allows three at most when a session ends. */
const TIMEOUTS = { SessionStart: 10, Stop: 10, SubagentStop: 10, SessionEnd: 3 };
/** Tells the entries of setup from a person's own, wherever Memscribe is installed. */
const MARK = '--added-by=memscribe';
const BY_HAND = /\bmemscribe['"]? hook\b/;
/** Homebrew's Node really lies in a folder that each upgrade removes. */
const LASTING_NODES = ['/opt/homebrew/bin/node', '/usr/local/bin/node', '/home/linuxbrew/.linuxbrew/bin/node'];

/** A shell command that needs nothing of the agent's PATH. */
export function hookCommand(options: readonly string[]): string {
  const { execPath, argv } = process;
  const node = LASTING_NODES.find((path) => existsSync(path) && realpathSync(path) === execPath) ?? execPath;
  return [node, realpathSync(argv[1] ?? ''), 'hook', MARK, ...options].map(quoted).join(' ');
}

function quoted(text: string): string {
  const isWindows = process.platform === 'win32';
  const word = isWindows ? text.replaceAll('\\', '/') : text;
  if (/^[\w/.:=-]+$/.test(word)) return word;
  return isWindows ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/** An entry from an earlier setup is renewed in its place. One that the person wrote is left to do the job. */
export function addHooks(file: SettingsFile, command: string): void {
  for (const [event, timeout] of Object.entries(TIMEOUTS)) {
    const calls = callsAt(file, event);
    if (calls.length === 0) file.push(['hooks', event], { hooks: [{ type: 'command', command, timeout }] });
    for (const call of calls)
      if (call.command.includes(MARK) && call.command !== command) file.replace([...call.path, 'command'], command);
  }
}

export function removeHooks(file: SettingsFile): void {
  // Backwards, so that the indexes hold and the first to fill an empty object is the last to leave it.
  for (const event of Object.keys(file.valueAt(['hooks']) ?? {}).reverse())
    for (const { path, command } of callsAt(file, event).reverse()) {
      const isAlone = listAt(file, path.slice(0, -1)).length === 1;
      if (command.includes(MARK)) file.remove(isAlone ? path.slice(0, -2) : path);
    }
}

export function hasHooks(file: SettingsFile): boolean {
  return callsAt(file, 'Stop').length > 0;
}

/** The entries of an event that call Memscribe's hook. */
function callsAt(file: SettingsFile, event: string): { path: JsonPath; command: string }[] {
  return listAt(file, ['hooks', event]).flatMap((_, group) =>
    listAt(file, ['hooks', event, group, 'hooks']).flatMap((_, index) => {
      const path = ['hooks', event, group, 'hooks', index];
      const command = file.valueAt([...path, 'command']);
      return typeof command === 'string' && (command.includes(MARK) || BY_HAND.test(command))
        ? [{ path, command }]
        : [];
    }),
  );
}

function listAt(file: SettingsFile, path: JsonPath): unknown[] {
  const value = file.valueAt(path);
  return Array.isArray(value) ? value : [];
}
