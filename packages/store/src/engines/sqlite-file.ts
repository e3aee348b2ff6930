// The store's file, before SQLite gets to touch it.
import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  mkdirSync,
  openSync,
  readSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { storeError } from './engine.ts';
import { checkFormat } from './schema.ts';

/** "MScr", in the header of each store. */
export const APPLICATION_ID = 0x4d536372;

const MAGIC = 'SQLite format 3\0';
const HEADER_BYTES = 100;
const USER_VERSION_AT = 60;
const APPLICATION_ID_AT = 68;

/** Its WAL lies beside it, so that takes the folder too. */
export function isWritable(path: string): boolean {
  try {
    for (const each of [path, dirname(realpathSync(path))]) accessSync(each, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** Whether some of what was committed is not in the file itself. */
export const hasWal = (path: string): boolean =>
  !!statSync(`${realpathSync(path)}-wal`, { throwIfNoEntry: false })?.size;

/**
 * Makes the file, for its owner alone, or refuses one that is not ours. Closing a file drops all the locks that this
 * process has on it, so call it before the first connection only.
 */
export function claimFile(path: string): void {
  const header = Buffer.alloc(HEADER_BYTES);
  let size: number;
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isFile() === false) throw new Error('it is not a file');
    const file = openSync(path, stats ? 'r' : 'a+', 0o600);
    size = readSync(file, header, 0, HEADER_BYTES, 0);
    closeSync(file);
    if (size === 0) chmodSync(path, 0o600);
  } catch (error) {
    throw storeError(path, `cannot be opened: ${(error as Error).message}`);
  }
  if (size === 0) return;
  if (header.toString('latin1', 0, MAGIC.length) !== MAGIC || header.readInt32BE(APPLICATION_ID_AT) !== APPLICATION_ID)
    throw storeError(path, 'is a file that Memscribe did not make; it was left as it is');
  checkFormat(path, header.readInt32BE(USER_VERSION_AT));
}
