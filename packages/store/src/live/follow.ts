// Tells a reader which logs have changed, as they change.
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { discoverLogs } from '@memscribe/capture';
import type { LogHandle } from '@memscribe/core';
import { companionSignature } from '../sync/files.ts';
import { FolderWatches } from './folder-watches.ts';
import { Pace } from './pace.ts';
import { couldHoldLogs, type Whereabouts } from './reach.ts';

export interface FollowOptions extends Whereabouts {
  signal: AbortSignal;
  /** The same problem may come again. */
  onProblem(problem: string): void;
  /** The logs that were there at the start are dealt with. */
  onReady?(logs: number): void;
}

/** Its calls never overlap, and a failure of one ends the following. */
export interface Follower {
  begin(logs: readonly LogHandle[]): Promise<void>;
  read(logs: readonly LogHandle[]): Promise<void>;
  /** Called now and then, and when logs have gone: then before any that may have taken their place is read. */
  review(gone: readonly LogHandle[]): Promise<void>;
}

/** Writes come in bursts. */
const GATHER_MS = 50;
/** A network drive tells of no change, and nor does a link to a file elsewhere. */
const REVIEW_MS = 60_000;
/** Where the system gives no more watches. */
const POLL_MS = 2000;
/** More are read together, which is quicker but tells nothing of what each costs. */
const MOST_PACED = 8;

interface Followed extends LogHandle {
  signature: string;
  pace: Pace;
}

/** Reading a database may make an empty WAL, which is the same here as none. */
export const signatureOf = (path: string): string => `${companionSignature(path)} ${companionSignature(`${path}-wal`)}`;

export class Following {
  readonly #follower: Follower;
  readonly #options: FollowOptions;
  readonly #watches: FolderWatches;
  readonly #searchPace: Pace = new Pace();
  #logs: Map<string, Followed> = new Map();
  readonly #touched: Set<Followed> = new Set();
  /** Names that came or went. */
  readonly #moved: Set<string> = new Set();
  #searchAt: number = Number.POSITIVE_INFINITY;
  #reviewAt = 0;
  #wake = (): void => {};

  constructor(follower: Follower, options: FollowOptions) {
    this.#follower = follower;
    this.#options = options;
    this.#watches = new FolderWatches({
      onChange: (path, hasMoved) => this.#notice(path, hasMoved),
      onFailure: (error) => {
        const cause = (error as NodeJS.ErrnoException).code ?? error.message;
        options.onProblem(`cannot watch every folder (${cause}), so changes are looked for every ${POLL_MS / 1000} s`);
        this.#searchWithin(POLL_MS);
        this.#wake();
      },
    });
  }

  /** Until the signal. */
  async run(): Promise<void> {
    const { signal, onReady } = this.#options;
    signal.addEventListener('abort', () => this.#wake());
    try {
      await this.#search();
      this.#takeChanged([...this.#touched]);
      await this.#follower.begin([...this.#logs.values()]);
      this.#reviewAt = performance.now() + REVIEW_MS;
      if (!signal.aborted) onReady?.(this.#logs.size);
      for (await this.#rest(); !signal.aborted; await this.#rest()) await this.#pass();
    } finally {
      this.#watches.close();
    }
  }

  #notice(path: string, hasMoved: boolean): void {
    const log = this.#logs.get(path) ?? this.#logs.get(path.replace(/-wal$/, ''));
    if (log) this.#touched.add(log);
    else if (!hasMoved) return;
    else if (this.#watches.has(path)) this.#searchWithin(0);
    else this.#moved.add(path);
    this.#wake();
  }

  #searchWithin(delay: number): void {
    this.#searchAt = Math.min(this.#searchAt, performance.now() + delay);
  }

  get #searchDue(): number {
    return Math.min(Math.max(this.#searchAt, this.#searchPace.notBefore), this.#reviewAt);
  }

  async #rest(): Promise<void> {
    if (this.#options.signal.aborted) return;
    let due = this.#moved.size > 0 ? 0 : this.#searchDue;
    for (const { pace } of this.#touched) due = Math.min(due, pace.notBefore);
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, Math.max(0, due - performance.now()));
      this.#wake = () => resolve(clearTimeout(timer));
    });
    await sleep(GATHER_MS);
  }

  async #pass(): Promise<void> {
    const moved = [...this.#moved];
    this.#moved.clear();
    const hasLoss = [...this.#touched].some(({ path }) => !existsSync(path));
    if (hasLoss || (moved.length > 0 && (await couldHoldLogs(moved, this.#options)))) this.#searchWithin(0);
    if (hasLoss || performance.now() >= this.#searchDue) await this.#searchAndReview();

    const now = performance.now();
    const changed = this.#takeChanged([...this.#touched].filter(({ pace }) => pace.notBefore <= now));
    if (changed.length > MOST_PACED) return this.#follower.read(changed);
    for (const log of changed) if (!this.#options.signal.aborted) await log.pace.run(() => this.#follower.read([log]));
  }

  async #searchAndReview(): Promise<void> {
    const before = [...this.#logs.values()];
    await this.#searchPace.run(() => this.#search());
    const gone = before.filter(({ path }) => !this.#logs.has(path));
    for (const log of gone) this.#touched.delete(log);
    if (gone.length === 0 && performance.now() < this.#reviewAt) return;
    await this.#follower.review(gone);
    this.#reviewAt = performance.now() + REVIEW_MS;
  }

  /** Each folder is watched before it is listed, so nothing falls between the two. */
  async #search(): Promise<void> {
    this.#searchAt = Number.POSITIVE_INFINITY;
    const onFailure = (error: Error): void => this.#options.onProblem(error.message);
    const found = await this.#watches.renew((onFolder) => discoverLogs({ ...this.#options, onFolder, onFailure }));
    const followed = found.map((log) => this.#logs.get(log.path) ?? { ...log, signature: '', pace: new Pace() });
    this.#logs = new Map(followed.map((log) => [log.path, log]));
    for (const log of followed) this.#touched.add(log);
  }

  #takeChanged(logs: readonly Followed[]): Followed[] {
    return logs.filter((log) => {
      const before = log.signature;
      this.#touched.delete(log);
      log.signature = signatureOf(log.path);
      return log.signature !== before;
    });
  }
}
