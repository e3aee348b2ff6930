import { basename, join } from 'node:path';
import { asEmbeddedJson, asName, asObject } from '@memscribe/adapter-kit';
import type { DiscoveryConfig, Hints, LogHandle, ReadPort } from '@memscribe/core';
import { SOURCE } from './fingerprint.ts';

/** `<project>/<session>/subagents/`, and two levels for folders that group subagents. */
const DEPTH = 5;

export async function discover({ home, env, port }: DiscoveryConfig): Promise<LogHandle[]> {
  const projects = join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'projects');
  const isLog = (path: string): boolean =>
    path.endsWith('.jsonl') &&
    (path.slice(projects.length + 1).split(/[\\/]/).length <= 2 || basename(path).startsWith('agent-'));
  return (await port.listFiles(projects, DEPTH)).filter(isLog).map((path) => ({ source: SOURCE, path }));
}

/** Only the side file of a subagent's log names the call that started it. */
export async function hints(path: string, port: ReadPort): Promise<Hints> {
  if (!/^agent-.*\.jsonl$/.test(basename(path))) return {};
  const sideFile = await port.readText(path.replace(/\.jsonl$/, '.meta.json'));
  return { parentCallId: asName(asObject(asEmbeddedJson(sideFile)).toolUseId) };
}
