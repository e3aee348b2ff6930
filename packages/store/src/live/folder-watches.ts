import { type FSWatcher, statSync, watch } from 'node:fs';
import { basename, dirname, join } from 'node:path';

export interface FolderListener {
  /** `hasMoved` is for a name that came or went. */
  onChange(path: string, hasMoved: boolean): void;
  /** The system has refused or dropped a watch. */
  onFailure(error: Error): void;
}

/** A folder that cannot be read has no logs to miss. */
const HARMLESS = new Set(['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM']);

/** One watch for each folder, and none for each file. */
export class FolderWatches {
  readonly #listener: FolderListener;
  readonly #watches: Map<string, { watcher: FSWatcher; identity: string }> = new Map();
  #wanted: Set<string> = new Set();

  constructor(listener: FolderListener) {
    this.#listener = listener;
  }

  /** Watches the folders that `look` names, and afterwards no others. */
  async renew<Result>(look: (onFolder: (folder: string) => void) => Promise<Result>): Promise<Result> {
    this.#wanted = new Set();
    const result = await look((folder) => this.#add(folder));
    for (const folder of this.#watches.keys()) if (!this.#wanted.has(folder)) this.#drop(folder);
    return result;
  }

  has(folder: string): boolean {
    return this.#watches.has(folder);
  }

  close(): void {
    for (const folder of this.#watches.keys()) this.#drop(folder);
  }

  /** A missing folder is waited for in the nearest one above it. */
  #add(folder: string): void {
    if (this.#wanted.has(folder)) return;
    let identity = folderIdentity(folder);
    if (identity === null && dirname(folder) !== folder) {
      this.#add(dirname(folder));
      // It may have come before that watch began.
      identity = folderIdentity(folder);
    }
    this.#wanted.add(folder);
    if (this.#watches.get(folder)?.identity === identity) return;
    this.#drop(folder);
    if (identity !== null) this.#start(folder, identity);
  }

  #start(folder: string, identity: string): void {
    const fail = (error: NodeJS.ErrnoException): void => {
      this.#drop(folder);
      if (!HARMLESS.has(error.code ?? '')) this.#listener.onFailure(error);
    };
    try {
      const watcher = watch(folder, (event, name) => {
        // A folder tells of its own end under its own name, and the next one there may get the same inode.
        if (name === null || (event === 'rename' && name === basename(folder))) {
          entry.identity = '';
          this.#listener.onChange(folder, true);
        }
        if (name !== null) this.#listener.onChange(join(folder, name), event === 'rename');
      });
      const entry = { watcher: watcher.on('error', fail), identity };
      this.#watches.set(folder, entry);
    } catch (error) {
      fail(error as Error);
    }
  }

  #drop(folder: string): void {
    this.#watches.get(folder)?.watcher.close();
    this.#watches.delete(folder);
  }
}

/** `null` for what is not a folder. */
export function folderIdentity(path: string): string | null {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isDirectory() ? `${stats.dev} ${stats.ino}` : null;
  } catch {
    return null;
  }
}
