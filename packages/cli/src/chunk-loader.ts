// Compiling is a third of a short run, so the build stores V8's bytecode beside each chunk of the command line.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

interface Chunk {
  script: Script;
  source: Buffer;
  module: { exports: unknown };
}

const bytecodePathOf = (path: string): string =>
  `${path}.${process.version}-${process.platform}-${process.arch}.bytecode`;

/** Bytecode is good for one build of Node and for the source that stands before it in its file. V8 checks neither well. */
function storedBytecode(path: string, source: Buffer): Buffer | undefined {
  const stored = existsSync(bytecodePathOf(path)) ? readFileSync(bytecodePathOf(path)) : undefined;
  return stored?.subarray(0, source.length).equals(source) ? stored.subarray(source.length) : undefined;
}

/** Loads the CommonJS chunks of one folder. All else is left to `requireOther`. */
export class ChunkLoader {
  readonly #folder: string;
  readonly #requireOther: (name: string) => unknown;
  readonly #chunks = new Map<string, Chunk>();

  constructor(folder: string, requireOther: (name: string) => unknown) {
    this.#folder = folder;
    this.#requireOther = requireOther;
  }

  readonly require = (name: string): unknown => {
    if (!name.startsWith('./')) return this.#requireOther(name);
    const path = join(this.#folder, name);
    return (this.#chunks.get(path) ?? this.#load(name, path)).module.exports;
  };

  /** Stores all that was compiled so far. */
  saveBytecode(): void {
    for (const [path, { script, source }] of this.#chunks)
      writeFileSync(bytecodePathOf(path), Buffer.concat([source, script.createCachedData()]));
  }

  #load(name: string, path: string): Chunk {
    const source = readFileSync(path);
    const code = `(function (exports, require, module, __filename, __dirname) {${source.toString()}\n})`;
    const script = new Script(code, { filename: name, cachedData: storedBytecode(path, source) });
    const chunk = { script, source, module: { exports: {} } };
    this.#chunks.set(path, chunk);
    chunk.script.runInThisContext()(chunk.module.exports, this.require, chunk.module, path, this.#folder);
    return chunk;
  }
}
