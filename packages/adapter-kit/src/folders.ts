// Where programs keep their files. Each list has the places of all three systems, since those of the others are empty.
import { join } from 'node:path';
import type { DiscoveryConfig, LogHandle } from '@memscribe/core';

type Where = Pick<DiscoveryConfig, 'home' | 'env'>;

export const xdgConfig = ({ home, env }: Where): string => env.XDG_CONFIG_HOME || join(home, '.config');
export const xdgData = ({ home, env }: Where): string => env.XDG_DATA_HOME || join(home, '.local', 'share');

/** The builds of VS Code itself, by the names of their folders. */
export const VSCODE_BUILDS: readonly string[] = ['Code', 'Code - Insiders', 'VSCodium'];

/** The `User` folders of editors that are built on VS Code, by their names: `Code`, `Cursor`. */
export function editorUserFolders(where: Where, editors: readonly string[]): string[] {
  const { home, env } = where;
  const roots = [
    xdgConfig(where),
    join(home, 'Library', 'Application Support'),
    env.APPDATA || join(home, 'AppData', 'Roaming'),
  ];
  return roots.flatMap((root) => editors.map((editor) => join(root, editor, 'User')));
}

/** The files at most `depth` folders below `folders` that are logs, once each and sorted. `isLog` gets their path from there, with `/`. */
export async function findLogs(
  source: string,
  { port }: DiscoveryConfig,
  folders: readonly string[],
  depth: number,
  isLog: (relative: string) => boolean,
): Promise<LogHandle[]> {
  const lists = folders.map(async (folder) => {
    const paths = await port.listFiles(folder, depth);
    const start = paths.length > 0 ? join(folder, '_').length - 1 : 0;
    return paths.filter((path) => isLog(path.slice(start).replaceAll('\\', '/')));
  });
  return [...new Set((await Promise.all(lists)).flat())].sort().map((path) => ({ source, path }));
}
