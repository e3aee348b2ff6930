import { createInterface } from 'node:readline';
import { UsageError } from '../command.ts';

/** Asks on the terminal. Without one nobody can say yes, and the call is refused. */
export async function isConfirmed(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) throw new UsageError('nothing was changed; add --yes to go ahead');
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string>((resolve) => {
    // Ctrl-C and Ctrl-D close it without an answer.
    terminal.once('close', () => resolve('')).question(`${question} [y/N] `, resolve);
  });
  terminal.close();
  return /^y(?:es)?$/i.test(answer.trim());
}
