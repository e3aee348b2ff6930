import { type Adapter, type Hints, MemscribeError, type ReadPort } from '@memscribe/core';
import type { Emit } from '@memscribe/pipeline';
import type { UserRules } from './user-rules.ts';

/** What decides the output. */
export interface OutputOptions {
  /** Default `all`. */
  emit?: Emit | undefined;
  /** Default `true`. */
  redact?: boolean | undefined;
  /** Whether each record's first event carries the record's text. Default `true`. */
  raw?: boolean | undefined;
  /** `false` keeps structure and counts, and drops all text. Default `true`. */
  content?: boolean | undefined;
  /** Your own rules, in the shape of `memscribe.toml`. */
  rules?: UserRules | undefined;
}

export interface ParseOptions extends OutputOptions {
  /** The tool's name, or an adapter. By default the log's content tells. */
  as?: string | Adapter | undefined;
  /** The adapters to choose from. Default: the built-in ones. */
  adapters?: readonly Adapter[] | undefined;
  /** Facts from beside the log. For a file, the adapter gathers them by default. */
  hints?: Hints | undefined;
  /** How adapters look at other files. Default: this machine's disk. */
  port?: ReadPort | undefined;
}

const EMITS: readonly unknown[] = ['all', 'events', 'nodes'] satisfies Emit[];

export function checkEmit(emit: unknown = 'all'): Emit {
  if (EMITS.includes(emit)) return emit as Emit;
  throw new MemscribeError('invalid_option', `cannot emit "${String(emit)}": choose ${EMITS.join(', ')}`);
}
