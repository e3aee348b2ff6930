// What a decision takes and what it turns down, as names that can be compared.
import type { NodeOf } from '@memscribe/core';

type Decision = NodeOf<'decision'>;

const ARTICLES = new Set(['the', 'a', 'an', 'any', 'our', 'use', 'using']);
const KINDS = new Set(['library', 'package', 'framework', 'crate', '(recommended)']);
/** An answer that begins so means nothing without its question. */
const BARE_ANSWER =
  /^(?:yes|no|not|ok|okay|both|neither|none|all|other|skip|cancel|continue|proceed|later|keep|leave)\b/;
/** "Never skip ESLint" forbids what is done to its option, and not the option. */
const DONE_TO_IT =
  /(?:^| )(?:build|change|check|commit|create|delete|edit|ensure|expose|force|hard-?code|log|make|merge|modify|name|pin|push|put|rebase|remove|return|skip|squash|store|test|touch|update|validate) $/i;
/** "The domain should not import Prisma" leaves it to the rest of the project. */
const BANS_FOR_A_PART = 'should-not-have';

/** "the `Zod` library" is "zod". */
function nameOf(option: string): string {
  const words = option
    .normalize()
    .toLowerCase()
    .replace(/[`*"“”]/g, '')
    .trim()
    .split(/\s+/);
  while (words.length > 1 && ARTICLES.has(words[0] as string)) words.shift();
  while (words.length > 1 && KINDS.has(words.at(-1) as string)) words.pop();
  return words.join(' ');
}

/** By name, each with its own words. */
export type Options = Map<string, string>;

export function optionsOf(decision: Decision, chosen: boolean): Options {
  const texts = decision.considered_options.filter((option) => option.chosen === chosen).map(({ text }) => text);
  const counts = (text: string): boolean =>
    isAnswer(decision) ? !BARE_ANSWER.test(nameOf(text)) : !decision.is_ban || chosen || bansOutright(decision, text);
  return new Map(texts.filter(counts).map((text) => [nameOf(text), text]));
}

export const isAnswer = ({ rule_id }: Decision): boolean => rule_id === 'user-choice';

function bansOutright({ rule_id, epitome }: Decision, option: string): boolean {
  return rule_id !== BANS_FOR_A_PART && !DONE_TO_IT.test(epitome.slice(0, Math.max(0, epitome.indexOf(option))));
}
