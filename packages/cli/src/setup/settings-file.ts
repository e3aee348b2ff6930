// An agent's JSON settings, with changes that are planned but not yet made.
import { type FileChange, readText } from './file-change.ts';
import { appendAt, isEmptyAt, type JsonPath, removeAt, replaceAt, textAt } from './json-text.ts';

/**
 * The empty objects and arrays that were a person's own before setup filled them, by path, each as it was written.
 * Undoing puts them back, and removes all others that it empties.
 */
export type Blanks = Record<string, string>;

/** The key in `Blanks` for a file of white space alone. */
export const BLANK_FILE = 'file';
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const nameOf = (path: JsonPath): string => path.filter((step) => typeof step === 'string').join('.');

export class SettingsFile {
  readonly path: string;
  readonly blanks: Blanks;
  /** What to show: the entries that come and go, and nothing of the person's own, which may be secret. */
  readonly preview: string[] = [];
  readonly #before: string | null;
  #text: string | null;
  /** The last text that was parsed. Claude Code's can have many megabytes. */
  #parsed: { text: string; value: ReturnType<JSON['parse']> } | undefined;

  /** Throws, with the cause, where the file is not a JSON object. */
  constructor(path: string, blanks: Blanks = {}) {
    this.path = path;
    this.blanks = { ...blanks };
    this.#before = readText(path);
    this.#text = this.#before;
    if (this.#text?.trim() && !isObject(this.valueAt([]))) throw new Error('it is not a JSON object');
  }

  get change(): FileChange {
    return { path: this.path, before: this.#before, after: this.#text };
  }

  valueAt(path: JsonPath): unknown {
    if (!this.#text?.trim()) return undefined;
    if (this.#parsed?.text !== this.#text) this.#parsed = { text: this.#text, value: parse(this.#text) };
    return path.reduce((value, step) => value?.[step], this.#parsed.value);
  }

  /** Adds an item to the array at `path`, and makes what is missing on the way. */
  push(path: readonly string[], item: unknown): void {
    this.#add(path, [item], item);
    this.#show('+', path, item);
  }

  /** Sets the value at `path`, without showing what was there. */
  put(path: readonly string[], value: unknown): void {
    if (this.valueAt(path) === undefined) this.#add(path, value);
    else this.#text = replaceAt(this.#text as string, path, JSON.stringify(value));
    this.#show('+', path, value);
  }

  /** `whole` goes where there is nothing at `path`, and `item` into the array that is there. */
  #add(path: readonly string[], whole: unknown, item?: unknown): void {
    if (!this.#text?.trim()) {
      if (this.#text !== null) this.blanks[BLANK_FILE] = this.#text;
      this.#text = `${this.#text ?? ''}{}\n`;
    }
    const missing = path.findIndex((_, index) => this.valueAt(path.slice(0, index + 1)) === undefined);
    const holder = missing < 0 ? path : path.slice(0, missing);
    if (!(missing < 0 ? Array.isArray : isObject)(this.valueAt(holder)))
      throw new Error(`its "${nameOf(holder)}" is not ${missing < 0 ? 'a list' : 'an object'}`);
    if (isEmptyAt(this.#text, holder) && this.#before?.trim())
      this.blanks[JSON.stringify(holder)] = textAt(this.#text, holder) as string;
    const [key = null, ...inner] = path.slice(holder.length);
    const value = key === null ? item : inner.reduceRight<unknown>((within, step) => ({ [step]: within }), whole);
    this.#text = appendAt(this.#text, holder, key, value);
  }

  replace(path: JsonPath, value: unknown): void {
    this.#show('-', path, this.valueAt(path));
    this.#text = replaceAt(this.#text as string, path, JSON.stringify(value));
    this.#show('+', path, value);
  }

  remove(path: JsonPath): void {
    this.#show('-', path, this.valueAt(path));
    this.#text = this.#without(this.#text as string, path);
  }

  /** The same, without showing what was there. */
  discard(path: JsonPath): void {
    this.preview.push(`- ${nameOf(path)}`);
    this.#text = this.#without(this.#text as string, path);
  }

  #without(text: string, path: JsonPath): string | null {
    if (path.length === 0) return this.#takeBlank(BLANK_FILE) ?? null;
    const holder = path.slice(0, -1);
    const rest = removeAt(text, path);
    if (!isEmptyAt(rest, holder)) return rest;
    const blank = this.#takeBlank(JSON.stringify(holder));
    return blank === undefined ? this.#without(rest, holder) : replaceAt(rest, holder, blank);
  }

  #takeBlank(key: string): string | undefined {
    const blank = this.blanks[key];
    delete this.blanks[key];
    return blank;
  }

  #show(sign: '+' | '-', path: JsonPath, value: unknown): void {
    this.preview.push(`${sign} ${nameOf(path)}: ${JSON.stringify(value)}`);
  }
}

function parse(text: string): ReturnType<JSON['parse']> {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ' '));
  } catch (error) {
    // Its message may quote the file.
    const position = /at position (\d+)/.exec((error as Error).message)?.[1];
    const place = position ? ` at line ${text.slice(0, Number(position)).split('\n').length}` : '';
    throw new Error(`it is not valid JSON${place}`);
  }
}
