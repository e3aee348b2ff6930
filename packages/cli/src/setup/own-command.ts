import { existsSync, realpathSync } from 'node:fs';

/** Homebrew's Node really lies in a folder that each upgrade removes. */
const LASTING_NODES = ['/opt/homebrew/bin/node', '/usr/local/bin/node', '/home/linuxbrew/.linuxbrew/bin/node'];

/** Words that start Memscribe and need nothing of an agent's PATH. */
export function ownCommand(): [node: string, script: string] {
  const { execPath, argv } = process;
  const node = LASTING_NODES.find((path) => existsSync(path) && realpathSync(path) === execPath) ?? execPath;
  return [node, realpathSync(argv[1] ?? '')];
}
