// A project's files as they are now.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Store } from '@memscribe/store';
import { openRepository, runGit } from '../git/index.ts';
import { FileText } from '../why/runs.ts';

const MOST_BYTES = 8 << 20;
const MOST_HOLDERS = 20;

export class Checkout {
  readonly top: string;
  readonly #store: Store;
  readonly #files: Map<string, FileText | null | undefined> = new Map();

  constructor(store: Store, top: string) {
    this.#store = store;
    this.top = top;
  }

  /** Redacted, as the edits are. `null` where there is no file, and `undefined` where it cannot be read. */
  read(path: string): FileText | null | undefined {
    if (!this.#files.has(path)) this.#files.set(path, this.#read(path));
    return this.#files.get(path);
  }

  #read(path: string): FileText | null | undefined {
    // The path comes from a transcript.
    if (isAbsolute(path) || path.split('/').includes('..')) return undefined;
    const file = join(this.top, path);
    try {
      const stats = existsSync(file) ? statSync(file) : null;
      if (!stats?.isFile()) return null;
      if (stats.size > MOST_BYTES) return undefined;
      const text = new TextDecoder().decode(readFileSync(file));
      return new FileText(this.#store.rules.redactor.text(text).split(/\r?\n/));
    } catch {
      return undefined;
    }
  }

  /** The files that hold one of these lines, if git can tell. */
  async holdersOf(lines: readonly string[]): Promise<string[]> {
    const repository = lines.length > 0 ? await openRepository(this.top) : null;
    if (!repository) return [];
    const search = ['grep', '--untracked', '--no-color', '-I', '-l', '-z', '-F', '-f', '-'];
    const { stdout } = await runGit(repository, search, { input: `${lines.join('\n')}\n`, seconds: 10 });
    return stdout.split('\0').filter(Boolean).slice(0, MOST_HOLDERS);
  }
}
