import { asName } from '@memscribe/adapter-kit';
import type { Hints, JsonObject, ReadContext, SessionFacts } from '@memscribe/core';
import { sessionOf } from './sessions.ts';

export interface ClaudeCodeState {
  /** The session that the file itself is about. Records that name none are its. */
  owner: SessionFacts;
  lastOwnUuid: string | null;
  /** 1.0 writes subagents into the parent's file, where only the chain tells them apart: uuid → the chain's root. */
  sidechainRoots: Map<string, string>;
  /** Calls that start a subagent, by a digest of their brief. */
  spawningCalls: Map<string, string>;
  /** The usage counted so far, by message id. */
  countedUsage: Map<string, TokenCounts>;
  /** Calls without a result yet. */
  awaitedCalls: Set<string>;
  /** 2.1.98 can write a result before its call. This is what such a result said; `told` where its edit is out. */
  earlyResults: Map<string, 'failed' | 'created' | 'applied' | 'told'>;
  /** The event of the latest prompt under each parent. A second prompt there is a rewind. */
  promptsByParent: Map<string, string>;
  /** A branch off such a parent that has had no prompt yet. */
  detour: { tip: string; parent: string } | null;
}

export type TokenCounts = [input: number, cacheRead: number, cacheWrite: number, output: number];
export type Context = ReadContext<ClaudeCodeState>;

export function createState(opening: JsonObject, hints: Hints): ClaudeCodeState {
  const agent = opening.isSidechain === true ? (asName(opening.agentId) ?? asName(opening.uuid)) : null;
  return {
    owner: sessionOf(opening, agent, asName(hints.parentCallId)),
    lastOwnUuid: null,
    sidechainRoots: new Map(),
    spawningCalls: new Map(),
    countedUsage: new Map(),
    awaitedCalls: new Set(),
    earlyResults: new Map(),
    promptsByParent: new Map(),
    detour: null,
  };
}
