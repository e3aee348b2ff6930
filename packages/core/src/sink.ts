import type { CaptureItem } from './contract.ts';

/** Where events and nodes go. */
export interface Sink {
  /** Takes the next items, in order. The next batch waits for the promise. */
  write(items: readonly CaptureItem[]): void | Promise<void>;
}
