import { fstatSync } from 'node:fs';

export interface Progress {
  update(readBytes: number, allBytes: number): void;
  stop(): void;
}

const STDERR = 2;
/** Less is read before a bar could be seen. */
const LEAST_BYTES = 5e6;

/** A bar on stderr, where that is a terminal. */
export async function progressBar(): Promise<Progress> {
  if (!fstatSync(STDERR).isCharacterDevice() || !process.stderr.isTTY || process.env.TERM === 'dumb')
    return { update() {}, stop() {} };
  const { SingleBar } = (await import('cli-progress')).default;
  const bar = new SingleBar({
    format: 'Reading logs {bar} {value} of {total} MB',
    barsize: 30,
    clearOnComplete: true,
    linewrap: true,
  });
  return {
    update(readBytes, allBytes) {
      if (allBytes < LEAST_BYTES) return;
      if (!bar.isActive) bar.start(Math.round(allBytes / 1e6), 0);
      bar.update(Math.round(readBytes / 1e6));
    },
    stop: () => bar.stop(),
  };
}
