import { type ParseArgsConfig, parseArgs } from 'node:util';
import type { LogInput } from '@memscribe/capture';

export interface Command {
  help: string;
  /** Gives the exit code. */
  run(args: string[]): Promise<number>;
}

/** A wrong call. */
export class UsageError extends Error {}

type OptionTable = NonNullable<ParseArgsConfig['options']>;
type Arguments<Options extends OptionTable> = ReturnType<
  typeof parseArgs<{ options: Options; allowPositionals: true }>
>;

export function parseArguments<const Options extends OptionTable>(
  args: string[],
  options: Options,
): Arguments<Options> {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError(`${(error as Error).message.split(/\.\s/)[0]}; see --help`);
  }
}

/** `-` is standard input. */
export function inputOf(file: string): LogInput {
  return file === '-' ? process.stdin : file;
}
