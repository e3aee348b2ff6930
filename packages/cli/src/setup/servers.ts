// Memscribe's entry among an agent's MCP servers. One that the person wrote under its name is left to do the job.
import { ownCommand } from './own-command.ts';
import type { SettingsFile } from './settings-file.ts';
import type { TomlFile } from './toml-file.ts';

export type Server = { command: string; args: string[] };

const IN_JSON = ['mcpServers', 'memscribe'];
const IN_TOML = ['mcp_servers', 'memscribe'];
/** In a server's `env`, it tells the entries of setup from a person's own. */
const MARK = 'MEMSCRIBE_ADDED_BY';
/** Codex hands a server only the variables that its entry names. These lead to the store, the rules and the logs. */
const PASSED_ON = [
  ...['MEMSCRIBE_DB', 'MEMSCRIBE_CONFIG', 'PGPASSWORD', 'XDG_DATA_HOME', 'XDG_CONFIG_HOME'],
  ...['APPDATA', 'LOCALAPPDATA', 'CODEX_HOME', 'CLAUDE_CONFIG_DIR'],
];

export function serverCommand(options: readonly string[]): Server {
  const [command, script] = ownCommand();
  return { command, args: [script, 'mcp', ...options] };
}

/** `null` takes it out. */
export function setJsonServer(file: SettingsFile, server: Server | null): void {
  if (file.valueAt(IN_JSON) !== undefined) changeOwn(file, IN_JSON, server);
  else if (server) file.put(IN_JSON, { type: 'stdio', ...server, env: { [MARK]: 'setup' } });
}

export function setTomlServer(file: TomlFile, server: Server | null): void {
  if (file.valueAt(IN_TOML) !== undefined) changeOwn(file, IN_TOML, server);
  else if (server) file.put(IN_TOML, { ...server, env_vars: PASSED_ON, env: { [MARK]: 'setup' } });
}

/** What the person has added to the entry may be secret, so nothing that is there is shown. */
function changeOwn(file: SettingsFile | TomlFile, path: readonly string[], server: Server | null): void {
  if (file.valueAt([...path, 'env', MARK]) === undefined) return;
  if (server === null) file.discard(path);
  for (const [key, value] of Object.entries(server ?? {}))
    if (JSON.stringify(file.valueAt([...path, key])) !== JSON.stringify(value)) file.put([...path, key], value);
}
