import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Target } from './target.ts';

/** The paths of the inputs in a folder, which need not exist. */
export function inputsIn(folder: string): string[] {
  return existsSync(folder)
    ? readdirSync(folder)
        .sort()
        .map((name) => join(folder, name))
    : [];
}

/** Runs all of the target's checks on one file, without Jazzer. */
export function replay({ checks }: Target, path: string): void {
  const input = readFileSync(path);
  for (const check of checks) check(input);
}
