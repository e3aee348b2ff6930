import { createHash, randomUUID } from 'node:crypto';
import { chmodSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isJsonObject, type JsonObject } from '@memscribe/core';

/** JSON objects by key, for their owner alone. One that cannot be read or written is only not cached. */
export class DiskCache {
  readonly #folder: string;
  readonly #scope: string;

  /** Another `scope` sees none of these entries. Only a hash of it reaches the disk. */
  constructor(folder: string, scope: string) {
    this.#folder = folder;
    this.#scope = scope;
  }

  get(key: string): JsonObject {
    try {
      const value = JSON.parse(readFileSync(this.#fileOf(key), 'utf8'));
      return isJsonObject(value) ? value : {};
    } catch {
      return {};
    }
  }

  set(key: string, value: JsonObject): void {
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      chmodSync(this.#folder, 0o700);
      const draft = join(this.#folder, `${randomUUID()}.tmp`);
      writeFileSync(draft, JSON.stringify(value), { mode: 0o600, flag: 'wx' });
      renameSync(draft, this.#fileOf(key));
    } catch {
      // The answer stands without it.
    }
  }

  #fileOf(key: string): string {
    return join(this.#folder, `${createHash('sha256').update(`${this.#scope}\0${key}`).digest('hex')}.json`);
  }
}
