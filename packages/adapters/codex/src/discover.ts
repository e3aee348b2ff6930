import { join } from 'node:path';
import { findLogs } from '@memscribe/adapter-kit';
import type { DiscoveryConfig, LogHandle } from '@memscribe/core';
import { SOURCE } from './fingerprint.ts';

/** `sessions/YYYY/MM/DD/` */
const DEPTH = 3;

const isRollout = (relative: string): boolean => /(?:^|\/)rollout-[^/]{0,255}\.jsonl(?:\.zst)?$/.test(relative);

export async function discover(config: DiscoveryConfig): Promise<LogHandle[]> {
  const root = config.env.CODEX_HOME || join(config.home, '.codex');
  const folders = ['archived_sessions', 'sessions'].map((folder) => join(root, folder));
  const logs = await findLogs(SOURCE, config, folders, DEPTH, isRollout);
  const paths = new Set(logs.map((log) => log.path));
  // While a rollout is being compressed both forms exist, and Codex reads the plain one.
  return logs.filter(({ path }) => !(path.endsWith('.zst') && paths.has(path.slice(0, -'.zst'.length))));
}
