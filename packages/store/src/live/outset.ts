// A log as it was when streaming began, noted without parsing it.
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { digestOf } from '../records/digests.ts';
import { signatureOf } from './follow.ts';

export interface Outset {
  size: number;
  /** With a database's WAL. */
  bytesToRead: number;
  changedAt: number;
  signature: string;
  /** The digest of its last bytes. */
  ending: string | null;
}

const ENDING_BYTES = 1024;

export function outsetOf(path: string): Outset {
  const signature = signatureOf(path);
  const [file, wal] = [path, `${path}-wal`].map(sizeAndTime) as [Measures, Measures];
  return {
    size: file.size,
    bytesToRead: file.size + wal.size,
    changedAt: Math.max(file.mtimeMs, wal.mtimeMs),
    signature,
    ending: endingOf(path, file.size),
  };
}

export function hasOnlyGrown(path: string, { size, ending }: Outset): boolean {
  return ending !== null && endingOf(path, size) === ending;
}

interface Measures {
  size: number;
  mtimeMs: number;
}

function sizeAndTime(path: string): Measures {
  const nothing = { size: 0, mtimeMs: 0 };
  try {
    return statSync(path, { throwIfNoEntry: false }) ?? nothing;
  } catch {
    return nothing;
  }
}

function endingOf(path: string, size: number): string | null {
  const bytes = Buffer.alloc(Math.min(size, ENDING_BYTES));
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const isWhole = readSync(file, bytes, 0, bytes.length, size - bytes.length) === bytes.length;
    return isWhole ? digestOf(bytes.toString('latin1')) : null;
  } catch {
    return null;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
