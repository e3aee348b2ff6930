// What the hook's detached child does.
import { setTimeout as sleep } from 'node:timers/promises';
import { standingBans } from '@memscribe/recall/decisions';
import { type Store, sync, syncTranscript } from '@memscribe/store';
import { type StoreArguments, withStore } from '../archive/open-archive.ts';
import { safeLine } from '../output.ts';
import type { Payload } from './hook-payload.ts';
import { recallOutput } from './hook-recall.ts';

export type HookJob = Payload & StoreArguments & { recall?: boolean | undefined };
/** What the child tells the hook. Its problems come last, and let the hook return. */
export type HookNews = { output: string } | { problems: string[] };

/** An agent may write a turn's last lines only once its hook has returned. */
const ENDINGS = new Set(['Stop', 'SubagentStop', 'SessionEnd']);
const LATER_LOOKS_MS = [1000, 4000];

export async function doHookJob(job: HookJob): Promise<void> {
  const { event, cause, cwd, transcript } = job;
  const recalledFolder = job.recall && event === 'SessionStart' ? cwd : null;
  // Most tools have no hook, and a session may have ended without its own.
  const syncsAll = event === 'SessionStart' && cause !== 'compact';
  const look = async (store: Store): Promise<string[]> => {
    try {
      return transcript ? (await syncTranscript(store, transcript)).problems : [];
    } catch (error) {
      return [(error as Error).message];
    }
  };
  if (!transcript && !syncsAll && !recalledFolder) return release([]);
  await withStore(job, async (store) => {
    // First, since reading waits for no writer.
    const problems = recalledFolder ? await recall(store, recalledFolder) : [];
    release([...problems, ...(await look(store))]);
    if (syncsAll) await sync(store, { threads: 1 });
    for (const delay of ENDINGS.has(event ?? '') ? LATER_LOOKS_MS : []) await sleep(delay).then(() => look(store));
  }).catch((error: Error) => release([error.message]));
}

async function recall(store: Store, folder: string): Promise<string[]> {
  try {
    await tell({ output: recallOutput(await standingBans(store, folder)) });
    return [];
  } catch (error) {
    return [(error as Error).message];
  }
}

/** Lets the hook return, if it has not given up waiting. */
function release(problems: readonly string[]): void {
  void tell({ problems: problems.map(safeLine) });
}

function tell(news: HookNews): Promise<unknown> {
  return new Promise((done) => (process.connected && process.send ? process.send(news, done) : done(null)));
}
