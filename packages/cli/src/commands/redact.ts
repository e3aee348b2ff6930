import { redactFile } from '@memscribe/capture';
import { inputOf, parseArguments, UsageError } from '../command.ts';
import { CONFIG_HELP, CONFIG_OPTION, loadConfig } from '../config.ts';
import { isTerminal, print } from '../stdout.ts';
import { printable } from '../terminal.ts';

export const help: string = `Print a file without its secrets. JSON stays valid, and all else stays as it is.

Usage: memscribe redact FILE [OPTIONS]        (- is standard input)

Options:
${CONFIG_HELP}

Example:
  memscribe redact session.jsonl > shareable.jsonl
`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, CONFIG_OPTION);
  const [file, ...others] = positionals;
  if (file === undefined || others.length > 0) throw new UsageError('redact takes one file, or - for standard input');
  const rules = (await loadConfig(values.config)).rules;
  for await (const bytes of redactFile(inputOf(file), { rules }))
    await print(isTerminal() ? forTerminal(bytes) : bytes);
  return 0;
}

function forTerminal(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes).replace(/[^\n\t]+/g, printable);
}
