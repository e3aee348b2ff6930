// Setup is a list of edits to settings files: planned, shown, and then made.
import { dirname, join } from 'node:path';
import { defaultStorePath } from '../archive/open-archive.ts';
import { applyChange, readText } from './file-change.ts';
import { type Blanks, SettingsFile } from './settings-file.ts';

export class Plan {
  /** The files that are left as they are, each with the cause. */
  readonly problems: string[] = [];
  readonly #files: Map<string, SettingsFile> = new Map();
  /** Holds each file's `Blanks`, and nothing else of it. */
  readonly #notesPath: string = join(dirname(defaultStorePath()), 'setup.json');

  /** Those that would change. */
  get files(): SettingsFile[] {
    return [...this.#files.values()].filter(({ preview }) => preview.length > 0);
  }

  /** A file that cannot be understood is left out, and stops no other. */
  edit(path: string, edit: (file: SettingsFile) => void): void {
    this.#attempt(path, () => {
      const file = this.#files.get(path) ?? new SettingsFile(path, this.#notes()[path]);
      this.#files.delete(path);
      edit(file);
      this.#files.set(path, file);
    });
  }

  /** Gives the paths of the files that were changed. */
  apply(): string[] {
    const changed = this.files.filter((file) => this.#attempt(file.path, () => applyChange(file.change)));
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
