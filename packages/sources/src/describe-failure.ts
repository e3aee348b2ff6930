import { getSystemErrorMap } from 'node:util';
import { MemscribeError } from '@memscribe/core';

/** A failed system call as one line: `cannot read a.jsonl: no such file or directory`. */
export function describeFailure(path: string, error: unknown): MemscribeError {
  const { code, errno, message } = error as NodeJS.ErrnoException;
  const cause = code === 'EISDIR' ? 'it is a folder, not a file' : getSystemErrorMap().get(errno ?? 0)?.[1];
  return new MemscribeError('unreadable', `cannot read ${path}: ${cause ?? message}`);
}
