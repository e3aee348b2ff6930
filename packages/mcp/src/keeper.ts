// Keeps a local store in step with the logs from another thread, so that no answer waits for a sync but the first.
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { StoreOptions } from '@memscribe/store';

export type KeeperNews = { problem: string } | 'ready';

/** From the start. A client gives a call about a minute. */
const FIRST_SYNC_WAIT_MS = 20_000;
/** A locked store must not keep the program. A commit is whole or absent, so leaving is safe. */
const GRACE_MS = 2000;

const patience = (ms: number): Promise<void> => sleep(ms, undefined, { ref: false });

export class Keeper {
  readonly #worker: Worker;
  readonly #ended: Promise<unknown>;
  readonly #settled: Promise<unknown>;
  #state: 'starting' | 'ready' | 'failed' = 'starting';

  constructor(options: StoreOptions, onProblem: (problem: string) => void) {
    const said = new Set<string>();
    this.#worker = new Worker(new URL('./keep-worker.cjs', import.meta.url), { workerData: options });
    this.#worker.on('error', (error) => {
      this.#state = 'failed';
      onProblem(error.message);
    });
    this.#ended = new Promise((resolve) => this.#worker.on('exit', resolve));
    const ready = new Promise<void>((resolve) =>
      this.#worker.on('message', (news: KeeperNews) => {
        if (news === 'ready') {
          this.#state = 'ready';
          resolve();
        } else if (!said.has(news.problem)) {
          said.add(news.problem);
          onProblem(news.problem);
        }
      }),
    );
    this.#settled = Promise.race([ready, this.#ended, patience(FIRST_SYNC_WAIT_MS)]);
  }

  /** What an answer must say of the store's state. */
  async caveats(): Promise<string[]> {
    await this.#settled;
    if (this.#state === 'starting')
      return ['the logs are still being read, so sessions may be missing; ask again later'];
    return this.#state === 'failed'
      ? ['the store cannot be brought up to date, so the latest sessions may be missing']
      : [];
  }

  async stop(): Promise<void> {
    this.#worker.postMessage('stop');
    await Promise.race([this.#ended, patience(GRACE_MS)]);
    this.#worker.unref();
  }
}
