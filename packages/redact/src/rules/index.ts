import type { SecretRule } from '../rule.ts';
import { COMMANDS } from './commands.ts';
import { NAMED_VALUES } from './named-values.ts';
import { PROTOCOLS } from './protocols.ts';
import { INFIX_TOKENS, VENDOR_TOKENS } from './vendor-tokens.ts';

/** The table. Where secrets overlap they go as one, under the label of the earliest rule. */
export const RULES: readonly SecretRule[] = [
  ...VENDOR_TOKENS,
  ...INFIX_TOKENS,
  ...PROTOCOLS,
  ...COMMANDS,
  ...NAMED_VALUES,
];
