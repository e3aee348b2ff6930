// Whether a new name could matter to discovery. The adapters are shown a disk that holds nothing else.
import { dirname, join, sep } from 'node:path';
import { type DiscoverOptions, discoverLogs } from '@memscribe/capture';
import type { ReadPort } from '@memscribe/core';
import { folderIdentity } from './folder-watches.ts';

export type Whereabouts = Pick<DiscoverOptions, 'home' | 'env'>;

const ended = (folder: string): string => (folder.endsWith(sep) ? folder : folder + sep);

/** Whether one of the paths may be a log, a folder that is searched for logs, or a folder above such a one. */
export async function couldHoldLogs(paths: readonly string[], where: Whereabouts): Promise<boolean> {
  const folders = paths.filter((path) => folderIdentity(path) !== null);
  let hasFolder = false;
  const port: ReadPort = {
    readText: async () => null,
    async listFiles(folder, depth) {
      const root = ended(join(folder));
      const isSearched = (path: string): boolean =>
        ended(path).startsWith(root) && ended(path).slice(root.length).split(sep).length - 1 <= depth;
      hasFolder ||= folders.some(isSearched) || paths.some((path) => root.startsWith(ended(path)));
      return paths.filter((path) => isSearched(dirname(path)));
    },
  };
  const logs = await discoverLogs({ ...where, port });
  return hasFolder || logs.length > 0;
}
