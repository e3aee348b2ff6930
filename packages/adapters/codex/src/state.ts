import { isJsonObject, type JsonObject, type ReadContext, type SessionFacts } from '@memscribe/core';
import { type CopiedHistory, copiedHistoryOf } from './copied-history.ts';
import { headerOf } from './envelope.ts';
import { sessionOf } from './sessions.ts';

export interface CodexState {
  thread: Thread;
}

/** One rollout. A file holds one, unless somebody has joined several. */
export interface Thread {
  session: SessionFacts;
  /** A subagent, or the program's own background work. */
  isMachineDriven: boolean;
  /** A review's prompt is written by the program. */
  isReviewing: boolean;
  /** Whether its header was read. */
  isOpen: boolean;
  copied: CopiedHistory;
  model: string | null;
  /** The turn that is running, and how many prompts it has had. */
  turnId: string | null;
  promptsInTurn: number;
  /** The events of the prompts that a rollback can still undo; `null` for one copied from a parent. */
  prompts: (string | null)[];
  isPlanProposed: boolean;
  /** Once it has `token_usage_record`s, its `token_count`s only repeat them. */
  hasUsageRecords: boolean;
  /** The running total in the latest `token_count`. */
  lastTotal: string | null;
  /** Calls whose edits were told. A call's event and its output both report them. */
  settledPatches: Set<string>;
  /** The latest calls of a script that holds a patch, oldest first. */
  patchingScripts: string[];
}

export type Context = ReadContext<CodexState>;

export function createState(opening: JsonObject): CodexState {
  return { thread: createThread(opening) };
}

export function createThread(record: JsonObject): Thread {
  const header = headerOf(record) ?? {};
  const { source } = header;
  return {
    session: sessionOf(record, header),
    isMachineDriven: isJsonObject(source) && ('subagent' in source || 'internal' in source),
    isReviewing: false,
    isOpen: false,
    copied: copiedHistoryOf(header),
    model: null,
    turnId: null,
    promptsInTurn: 0,
    prompts: [],
    isPlanProposed: false,
    hasUsageRecords: false,
    lastTotal: null,
    settledPatches: new Set(),
    patchingScripts: [],
  };
}
