// Setup is a list of edits to settings files: planned, shown, and then made.
import { dirname, join } from 'node:path';
import { defaultStorePath } from '../archive/open-archive.ts';
import { applyChange, type FileChange, readText, whileLocked } from './file-change.ts';
import { type Blanks, SettingsFile } from './settings-file.ts';

interface Draft {
  path: string;
  blanks: Blanks;
  preview: string[];
  change: FileChange;
}

type Entry = { shown: Draft; draftAgain: () => Draft; lock: string | undefined };

export class Plan {
  /** The files that are left as they are, each with the cause. */
  readonly problems: string[] = [];
  readonly #entries: Entry[] = [];
  /** Holds each file's `Blanks`, and nothing else of it. */
  readonly #notesPath: string = join(dirname(defaultStorePath()), 'setup.json');

  /** Those that would change. */
  get files(): Draft[] {
    return this.#entries.map(({ shown }) => shown);
  }

  edit(path: string, edit: (file: SettingsFile) => void, lock?: string): void {
    this.editAs(SettingsFile, path, edit, lock);
  }

  /** Once for each file. One that cannot be understood is left out, and stops no other. */
  editAs<File extends Draft>(
    Format: new (path: string, blanks?: Blanks) => File,
    path: string,
    edit: (file: File) => void,
    lock?: string,
  ): void {
    const draftAgain = (): File => {
      const file = new Format(path, this.#notes()[path]);
      edit(file);
      return file;
    };
    this.#attempt(path, () => {
      const shown = draftAgain();
      if (shown.preview.length > 0) this.#entries.push({ shown, draftAgain, lock });
    });
  }

  /** Gives the paths of the files that were changed. Each is read again, since its agent may have written it meanwhile. */
  apply(): string[] {
    const changed: Draft[] = [];
    for (const { shown, draftAgain, lock } of this.#entries) {
      const make = (): void => {
        const file = draftAgain();
        if (file.preview.join() !== shown.preview.join()) throw new Error('it has changed meanwhile; run setup again');
        applyChange(file.change);
        changed.push(file);
      };
      this.#attempt(shown.path, () => (lock ? whileLocked(lock, make) : make()));
    }
    this.#attempt(this.#notesPath, () => {
      const all = { ...this.#notes(), ...Object.fromEntries(changed.map(({ path, blanks }) => [path, blanks])) };
      const notes = Object.entries(all).filter(([, blanks]) => Object.keys(blanks).length > 0);
      const after = notes.length > 0 ? `${JSON.stringify(Object.fromEntries(notes))}\n` : null;
      applyChange({ path: this.#notesPath, before: readText(this.#notesPath), after });
    });
    return changed.map(({ path }) => path);
  }

  #notes(): Record<string, Blanks> {
    try {
      return { ...JSON.parse(readText(this.#notesPath) ?? '{}') };
    } catch {
      // Without them, undoing still removes the hooks.
      return {};
    }
  }

  #attempt(path: string, action: () => void): boolean {
    try {
      action();
      return true;
    } catch (error) {
      this.problems.push(`${path} was left as it is: ${(error as Error).message}`);
      return false;
    }
  }
}
