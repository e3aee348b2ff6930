// What the hook's detached child does.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Store, sync, syncTranscript } from '@memscribe/store';
import { type StoreArguments, withStore } from '../archive/open-archive.ts';
import { safeLine } from '../output.ts';
import type { Payload } from './hook-payload.ts';

export type HookJob = Payload & StoreArguments;

/** An agent may write a turn's last lines only once its hook has returned. */
const ENDINGS = new Set(['Stop', 'SubagentStop', 'SessionEnd']);
const LATER_LOOKS_MS = [1000, 4000];

export async function doHookJob(job: HookJob): Promise<void> {
  const { event, cause, transcript } = job;
  // Most tools have no hook, and a session may have ended without its own.
  const syncsAll = event === 'SessionStart' && cause !== 'compact';
  const look = async (store: Store): Promise<string[]> => {
    try {
      return transcript ? (await syncTranscript(store, transcript)).problems : [];
    } catch (error) {
      return [(error as Error).message];
    }
  };
  if (!transcript && !syncsAll) return release([]);
  await withStore(job, async (store) => {
    release(await look(store));
    if (syncsAll) await sync(store, { threads: 1 });
    for (const delay of ENDINGS.has(event ?? '') ? LATER_LOOKS_MS : []) await sleep(delay).then(() => look(store));
  }).catch((error: Error) => release([error.message]));
}

/** Lets the hook return, if it has not given up waiting. */
function release(problems: readonly string[]): void {
  if (process.connected) process.send?.(problems.map(safeLine), () => {});
}
