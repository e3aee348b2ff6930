// A change to a file is planned first, so that it can be shown, and made only after a yes.
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';

/** `null` stands for no file. */
export interface FileChange {
  path: string;
  before: string | null;
  after: string | null;
}

/** With its BOM. */
export function readText(path: string): string | null {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return null;
    throw new Error(code === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? 'it is not UTF-8' : message);
  }
}

/** At one stroke, through any link, and with the file's mode and owner. */
export function applyChange({ path, before, after }: FileChange): void {
  if (before === after) return;
  if (readText(path) !== before) throw new Error('it has changed meanwhile; run setup again');
  const target = targetOf(path);
  const stats = statSync(target, { throwIfNoEntry: false });
  if (stats) accessSync(target, constants.W_OK);
  if (after === null) rmSync(target);
  else replaceFile(target, after, stats);
}

/** Claude Code takes over a lock of this age too. */
const STALE_LOCK_MS = 10_000;

/** `lock` is a folder, which whoever writes the file makes first. */
export function whileLocked<Result>(lock: string, work: () => Result): Result {
  for (const start = Date.now(); !tookLock(lock); ) {
    const madeAt = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - madeAt > STALE_LOCK_MS) return work();
    if (Date.now() - start > STALE_LOCK_MS) throw new Error('its agent keeps it locked; run setup again');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
  }
  try {
    return work();
  } finally {
    rmdirSync(lock);
  }
}

function tookLock(lock: string): boolean {
  try {
    mkdirSync(lock);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  }
}

function replaceFile(target: string, text: string, stats: Stats | undefined): void {
  const draft = `${target}.memscribe-${process.pid}`;
  mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, text, { mode: 0o600, flag: 'wx', flush: true });
    if (stats && process.getuid?.() === 0) chownSync(draft, stats.uid, stats.gid);
    if (stats) chmodSync(draft, stats.mode);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** A link may lead to a file that is not there yet. A cycle of them has failed in `readText`. */
function targetOf(path: string): string {
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? targetOf(resolve(realpathSync(dirname(path)), readlinkSync(path))) : path;
}
