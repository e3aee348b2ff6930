import { MemscribeError, redactText, type UserRules } from '@memscribe/capture';
import { UsageError } from './command.ts';
import { printable } from './terminal.ts';

let rules: UserRules | undefined;

export function redactMessagesWith(userRules: UserRules): void {
  rules = userRules;
}

/** A message as one line, without secrets or escape codes. */
export function safeLine(message: string): string {
  return printable(redactText(message, { rules }));
}

/** One line on stderr. */
export function warn(message: string): void {
  process.stderr.write(`memscribe: ${safeLine(message)}\n`);
}

export function reportError(error: unknown): void {
  warn(error instanceof Error ? error.message : String(error));
}

export function exitCodeOf(error: unknown): 1 | 2 {
  const isWrongOption =
    error instanceof MemscribeError && (error.code === 'unknown_tool' || error.code === 'invalid_option');
  return isWrongOption || error instanceof UsageError ? 2 : 1;
}

/** Runs `work` on each file. One that cannot be read is reported and stops no other. Gives whether all could. */
export async function forEachFile<File>(files: Iterable<File>, work: (file: File) => Promise<void>): Promise<boolean> {
  let allWereRead = true;
  for (const file of files) {
    await work(file).catch((error) => {
      if (!(error instanceof MemscribeError) || exitCodeOf(error) === 2) throw error;
      reportError(error);
      allWereRead = false;
    });
  }
  return allWereRead;
}

/** `1 record`, `2 records`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
