import { basename, join } from 'node:path';
import type { DiscoveryConfig, LogHandle } from '@memscribe/core';
import { SOURCE } from './fingerprint.ts';

/** `sessions/YYYY/MM/DD/` */
const DEPTH = 3;

export async function discover({ home, env, port }: DiscoveryConfig): Promise<LogHandle[]> {
  const root = env.CODEX_HOME || join(home, '.codex');
  const listings = ['archived_sessions', 'sessions'].map((folder) => port.listFiles(join(root, folder), DEPTH));
  const paths = new Set((await Promise.all(listings)).flat());
  // While a rollout is being compressed both forms exist, and Codex reads the plain one.
  const isShadowed = (path: string): boolean => path.endsWith('.zst') && paths.has(path.slice(0, -'.zst'.length));
  return [...paths]
    .filter((path) => /^rollout-.*\.jsonl(?:\.zst)?$/.test(basename(path)) && !isShadowed(path))
    .map((path) => ({ source: SOURCE, path }));
}
