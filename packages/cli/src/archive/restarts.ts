import { statSync } from 'node:fs';
import { isShared } from '@memscribe/store';
import { configPath } from '../config.ts';
import { warn } from '../output.ts';
import { locationOf, type StoreArguments } from './open-archive.ts';

const CHECK_MS = 500;

const statsOf = (path: string) => statSync(path, { throwIfNoEntry: false });

/** Runs `work` until `stop`, and anew whenever the config changes or the store's file is taken away under it. */
export async function withRestarts(
  { db, config }: StoreArguments,
  stop: AbortSignal,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const location = locationOf(db);
  while (!stop.aborted) {
    const restart = new AbortController();
    const configTime = statsOf(configPath(config))?.mtimeMs;
    let inode: number | undefined;
    const check = (): void => {
      const now = isShared(location) ? undefined : statsOf(location)?.ino;
      inode ??= now;
      const isNewConfig = statsOf(configPath(config))?.mtimeMs !== configTime;
      if (restart.signal.aborted || (!isNewConfig && now === inode)) return;
      warn(isNewConfig ? 'the config has changed; starting over with it' : 'the store is gone; starting a new one');
      restart.abort();
    };
    const timer = setInterval(check, CHECK_MS);
    await work(AbortSignal.any([stop, restart.signal])).finally(() => clearInterval(timer));
    if (!restart.signal.aborted) return;
  }
}
