import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { checkRules, type UserRules } from '@memscribe/capture';
import { Setting } from '@memscribe/capture/staged';
import { redactMessagesWith } from './output.ts';

/** The option that every command takes, and its line of help. */
export const CONFIG_OPTION = { config: { type: 'string' } } as const;
export const CONFIG_HELP = '  --config FILE  Your own rules (default: memscribe.toml in your config folder)';

/** The XDG specification has a relative path ignored. */
export const absolute = (path = ''): string => (isAbsolute(path) ? path : '');

/** Never the working directory: a repository that is checked out there must not decide what is redacted. */
function defaultPath({ env, platform }: NodeJS.Process): string {
  const folder = absolute(env.XDG_CONFIG_HOME) || (platform === 'win32' && env.APPDATA) || join(homedir(), '.config');
  return join(folder, 'memscribe', 'memscribe.toml');
}

export interface Config {
  rules?: UserRules;
  /** The projects that a shared store gets, and those that no store gets. */
  share?: string[];
  exclude?: string[];
  /** What a shared store marks this person's sessions with. */
  name?: string | undefined;
}

/** An entry that could never match would let a project in unnoticed. */
function projectEntry(setting: Setting): string {
  const entry = setting.text().trim();
  const isAstray = /^(?:$|\.{1,2}(?:$|[\\/])|~[^\\/]|[$%])|\*/.test(entry);
  return isAstray
    ? setting.refuse('must be a folder from / or ~/, or the name of a project, without wildcards')
    : entry;
}

function configOf(document: Record<string, unknown>): Config {
  const { share, exclude, name } = new Setting(document).table('redact', 'gate', 'share', 'exclude', 'name');
  const rules = { redact: document.redact, gate: document.gate };
  checkRules(rules);
  const texts = (list: Setting): string[] => list.list().map(projectEntry);
  return { rules, share: texts(share), exclude: texts(exclude), name: name.isSet ? name.text() : undefined };
}

const namedPath = (option: string | undefined): string | undefined =>
  option ?? (process.env.MEMSCRIBE_CONFIG || undefined);

export const configPath = (option: string | undefined): string => namedPath(option) ?? defaultPath(process);

/** What `memscribe.toml` says. Only the default file may be missing. */
export async function loadConfig(option: string | undefined): Promise<Config> {
  const path = configPath(option);
  try {
    const bytes = readFileSync(path);
    const { parse } = await import('smol-toml');
    const config = configOf(parse(new TextDecoder().decode(bytes)));
    redactMessagesWith(config.rules ?? {});
    return config;
  } catch (error) {
    const { code, line, message } = error as NodeJS.ErrnoException & { line?: number };
    if (namedPath(option) === undefined && (code === 'ENOENT' || code === 'ENOTDIR')) return {};
    // A syntax error goes on to quote the file.
    throw new Error(`${path}${line ? `:${line}` : ''}: ${code === 'ENOENT' ? 'no such file' : message.split('\n')[0]}`);
  }
}
