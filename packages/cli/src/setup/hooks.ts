// Claude Code and Codex share one shape: {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "…"}]}]}}
import type { JsonPath } from './json-text.ts';
import { ownCommand } from './own-command.ts';
import type { SettingsFile } from './settings-file.ts';

/** The events, each with its timeout in seconds. Codex allows three at most when a session ends. */
const TIMEOUTS = { SessionStart: 10, Stop: 10, SubagentStop: 10, SessionEnd: 3 };
/** Tells the entries of setup from a person's own, wherever Memscribe is installed. */
const MARK = '--added-by=memscribe';
const BY_HAND = /\bmemscribe['"]? hook\b/;
/** Right after the mark, in the entry for a session's start. */
const WITH_RECALL = `${MARK} --recall`;

/** For a shell. */
export function hookCommand(options: readonly string[]): string {
  return [...ownCommand(), 'hook', MARK, ...options].map(quoted).join(' ');
}

function quoted(text: string): string {
  const isWindows = process.platform === 'win32';
  const word = isWindows ? text.replaceAll('\\', '/') : text;
  if (/^[\w/.:=-]+$/.test(word)) return word;
  return isWindows ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/** An entry from an earlier setup is renewed in its place, and keeps recall. One that the person wrote is left to do the job. */
export function addHooks(file: SettingsFile, plain: string, wantsRecall = false): void {
  for (const [event, timeout] of Object.entries(TIMEOUTS)) {
    const calls = callsAt(file, event);
    const recalls = wantsRecall || calls.some((call) => call.command.includes(WITH_RECALL));
    const command = withRecall(plain, event === 'SessionStart' && recalls);
    if (calls.length === 0) file.push(['hooks', event], { hooks: [{ type: 'command', command, timeout }] });
    for (const call of calls)
      if (call.command.includes(MARK) && call.command !== command) file.replace([...call.path, 'command'], command);
  }
  if (wantsRecall) setRecall(file, true);
}

export const needsHooks = (file: SettingsFile): boolean => callsAt(file, 'SessionStart').length === 0;

export function setRecall(file: SettingsFile, isOn: boolean): void {
  const calls = callsAt(file, 'SessionStart');
  for (const { path, command } of calls)
    if (withRecall(command, isOn) !== command) file.replace([...path, 'command'], withRecall(command, isOn));
  if (isOn && !calls.some(({ command }) => withRecall(command, isOn).includes(' --recall')))
    throw new Error('its SessionStart hook is your own; add --recall to its "memscribe hook"');
}

const withRecall = (command: string, isOn: boolean): string =>
  command.replace(WITH_RECALL, MARK).replace(MARK, isOn ? WITH_RECALL : MARK);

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
