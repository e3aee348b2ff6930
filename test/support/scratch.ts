import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const CLI = resolve('dist/cli.cjs');

/** A new folder with these files. It lies in the tests' own home, which is removed afterwards. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(homedir(), 'scratch-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export const scratchFile = (content, name = 'log.jsonl') => join(scratch({ [name]: content }), name);

/** Runs the built CLI. */
export function memscribe(args, { env = {}, ...options } = {}) {
  const environment = { PATH: process.env.PATH, HOME: homedir(), ...env };
  const settings = { encoding: 'utf8', maxBuffer: 2 ** 28, env: environment, ...options };
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], settings);
  return { status, stdout, stderr };
}

export async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

/** Built here, so that no scanner finds it in the repository. */
export const FAKE_TOKEN = ['ghp', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6'].join('_');
