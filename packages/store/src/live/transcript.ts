// The logs behind a transcript that an agent's hook names.
import { realpathSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { discoverLogs, findAdapter, parseFile } from '@memscribe/capture';
import { diskPort } from '@memscribe/capture/staged';
import { type CaptureEvent, isNode, type LogHandle } from '@memscribe/core';
import type { Store } from '../open-store.ts';
import { type SyncReport, sync } from '../sync/sync.ts';

/** Absolute paths. */
export interface HookTranscript {
  path: string;
  /** That of a subagent which has just ended. */
  subagentPath?: string | undefined;
}

type SessionStart = Extract<CaptureEvent, { kind: 'session_start' }>;

/** Of the logs beside a transcript, so many of the latest are asked whose they are. */
const MOST_NEIGHBOURS = 32;
/** A copy of a folder need not begin with the parent. */
const SLACK_MS = 60_000;

/** Stores a transcript and its subagents' logs. One that is not written yet has nothing to store. */
export async function syncTranscript(store: Store, transcript: HookTranscript): Promise<SyncReport> {
  return sync(store, { logs: await logsOf(transcript) });
}

async function logsOf({ path, subagentPath }: HookTranscript): Promise<LogHandle[]> {
  const start = await startOf(path);
  if (!start) return [];
  // Claude Code keeps subagents below the transcript's name. Codex, and early Claude Code, keep them beside it.
  const below = await diskPort.listFiles(path.replace(/\.jsonl$/, ''), 3);
  const paths = new Set([
    path,
    ...below.filter((each) => /^agent-.*\.jsonl$/.test(basename(each))),
    ...(await subagentsBeside(path, start)),
    ...(subagentPath !== undefined && isFile(subagentPath) ? [subagentPath] : []),
  ]);
  // Through a link a file has a second path, and the store should know it by the one that `sync` finds.
  const found = await discoverLogs({ adapters: [findAdapter(start.source)], onFailure() {} });
  const byName = new Map(found.map((log) => [basename(log.path), log]));
  return Array.from(paths, (each) => {
    const log = byName.get(basename(each));
    return log && realpathSync(log.path) === realpathSync(each) ? log : { source: start.source, path: each };
  });
}

async function subagentsBeside(path: string, { session_id }: SessionStart): Promise<string[]> {
  const since = statSync(path).birthtimeMs - SLACK_MS;
  const neighbours = (await diskPort.listFiles(dirname(path), 0))
    .filter((each) => each !== path && each.endsWith('.jsonl'))
    .map((each) => ({ path: each, changedAt: statSync(each, { throwIfNoEntry: false })?.ctimeMs ?? 0 }))
    .filter(({ changedAt }) => changedAt >= since)
    .sort((a, b) => b.changedAt - a.changedAt);
  const starts = new Map<string, SessionStart | null>();
  for (const each of neighbours.slice(0, MOST_NEIGHBOURS))
    starts.set(each.path, await startOf(each.path).catch(() => null));
  const family = new Map([[session_id, path]]);
  for (const parent of family.keys())
    for (const [each, start] of starts) if (start?.parent_session_id === parent) family.set(start.session_id, each);
  return [...family.values()];
}

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() === true;

async function startOf(path: string): Promise<SessionStart | null> {
  if (!isFile(path)) return null;
  for await (const item of parseFile(path, { emit: 'events', raw: false, redact: false }))
    if (!isNode(item) && item.kind === 'session_start') return item;
  return null;
}
