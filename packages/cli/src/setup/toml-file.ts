// An agent's TOML settings, changed as text so that comments and layout stay. A parser checks each change.
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'smol-toml';
import { type FileChange, readText } from './file-change.ts';
import { BLANK_FILE, type Blanks } from './settings-file.ts';

type Path = readonly string[];
/** From the start of a line to the end of one, without its line end. */
type Span = { start: number; end: number };

export class TomlFile {
  readonly path: string;
  readonly blanks: Blanks;
  readonly preview: string[] = [];
  readonly #before: string | null;
  #text: string | null;

  /** Throws, with the cause, where the file is not TOML. */
  constructor(path: string, blanks: Blanks = {}) {
    this.path = path;
    this.blanks = { ...blanks };
    this.#before = readText(path);
    this.#text = this.#before;
    this.valueAt([]);
  }

  get change(): FileChange {
    return { path: this.path, before: this.#before, after: this.#text };
  }

  valueAt(path: Path): unknown {
    return path.reduce((value, step) => value?.[step], parsed(this.#text ?? ''));
  }

  /** An object becomes a new table at the end. Anything else takes the place of a value that has a line to itself. */
  put(path: Path, value: unknown): void {
    const text = this.#text ?? '';
    if (this.#text === '') this.blanks[BLANK_FILE] = '';
    const isTable = typeof value === 'object' && !Array.isArray(value);
    this.#take(isTable ? withTable(text, path, value as object) : withValue(text, path, value), path, value);
    this.preview.push(`+ ${path.join('.')}: ${JSON.stringify(value)}`);
  }

  /** Takes out a table, with the tables in it. */
  discard(path: Path): void {
    this.#take(tablesAt(this.#text ?? '', path).reduceRight(without, this.#text ?? ''), path, undefined);
    if (this.#text === '') this.#text = this.blanks[BLANK_FILE] ?? null;
    delete this.blanks[BLANK_FILE];
    this.preview.push(`- ${path.join('.')}`);
  }

  #take(text: string, path: Path, value: unknown): void {
    if (!changesOnly(this.#text ?? '', text, path, value))
      throw new Error(`its "${path.join('.')}" cannot be changed in the way that it is laid out; change it by hand`);
    this.#text = text;
  }
}

function parsed(text: string): ReturnType<JSON['parse']> {
  try {
    return parse(text.replace(/^\uFEFF/, ''), { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    // Its message quotes the file.
    throw new Error(`it is not valid TOML at line ${(error as { line?: number }).line}`);
  }
}

function changesOnly(before: string, after: string, path: Path, value: unknown): boolean {
  const split = (text: string): { taken: string; rest: unknown } => {
    const rest = parsed(text);
    const holder = path.slice(0, -1).reduce((table, key) => (table[key] ??= Object.create(null)), rest);
    const taken = JSON.stringify(holder[path.at(-1) as string]);
    delete holder[path.at(-1) as string];
    return { taken, rest: structuredClone(rest) };
  };
  try {
    return isDeepStrictEqual(split(after), { taken: JSON.stringify(value), rest: split(before).rest });
  } catch {
    return false;
  }
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  return typeof value === 'object' ? `{ ${pairsOf(value as object).join(', ')} }` : JSON.stringify(value);
}

const pairsOf = (table: object): string[] => Object.entries(table).map(([key, value]) => `${key} = ${inline(value)}`);

function withTable(text: string, path: Path, table: object): string {
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const block = [`[${path.join('.')}]`, ...pairsOf(table)].join(lineEnd);
  if (text === '') return block + lineEnd;
  return text.endsWith('\n') ? text + lineEnd + block + lineEnd : text + lineEnd + lineEnd + block;
}

function withValue(text: string, path: Path, value: unknown): string {
  const { start, end } = tablesAt(text, path.slice(0, -1))[0] ?? { start: 0, end: 0 };
  const line = new RegExp(`^[ \\t]*${path.at(-1)}[ \\t]*=.*`, 'm');
  const table = text.slice(start, end).replace(line, () => `${path.at(-1)} = ${inline(value)}`);
  return text.slice(0, start) + table + text.slice(end);
}

/** Each ends with its last value, since a comment after that belongs to what follows. */
function tablesAt(text: string, path: Path): Span[] {
  const spans: Span[] = [];
  let open: Span | undefined;
  for (const { 0: line, index } of text.matchAll(/[^\r\n\uFEFF]+/g)) {
    const plain = line.replace(/[\s"']/g, '');
    if (plain.startsWith('[')) {
      const isOwn = ['.', ']'].some((next) => plain.startsWith(`[${path.join('.')}${next}`));
      open = isOwn ? { start: index, end: index } : undefined;
      if (open) spans.push(open);
    }
    if (open && line.trim() !== '' && !line.trimStart().startsWith('#')) open.end = index + line.length;
  }
  return spans;
}

/** The reverse of `withTable`. */
function without(text: string, { start, end }: Span): string {
  const gap = /(?:\r?\n){1,2}$/.exec(text.slice(Math.max(0, start - 4), start))?.[0] ?? '';
  return text.slice(0, start - gap.length) + (gap ? text.slice(end) : text.slice(end).replace(/^(?:\r?\n){1,2}/, ''));
}
