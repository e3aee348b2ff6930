import type { Option } from '@memscribe/core';

/** Where a noun phrase ends. */
const PHRASE_END =
  /[.!,;:]?$|[,;:]\s|\s[(—–-]|\s(?:and|or|as|at|because|but|everywhere|anywhere|again|for|from|here|if|in|instead|like|not|now|on|over|please|rather|since|so|that|then|to|too|until|when|where|which|while|with)\b/i;
/** What stands before the option that is turned down. */
const CONTRAST = /\b(?:instead\sof|rather\sthan|in place of)\s(?:using\s|the\s)?|[,`]\snot\s/i;
/** The same in clauses of two verbs: "prefer A over B", "switch from B to A". */
const VERB_CONTRAST = /^(?:\S{1,20} ){0,4}(?:prefer .{1,60}? (?:over|to)|(?:switch|migrate|move)\b.{0,60}? from) /i;
/** `Postgres, Stripe and Redis` */
const FURTHER_NAME = /^(?:,| and|, and) (?=[A-Z]\w)/;

/** The noun phrase that `text` starts with, verbatim. */
export function leadingPhrase(text: string): string {
  return text.slice(0, PHRASE_END.exec(text)?.index).trim();
}

/** What a clause takes and what it turns down. `chosen` and `rejected` are the text from each phrase's start on. */
export function optionsOf(clause: string, chosen = '', rejected = ''): Option[] {
  const contrast = CONTRAST.exec(clause) ?? VERB_CONTRAST.exec(clause);
  const other = rejected || (contrast ? clause.slice(contrast.index + contrast[0].length) : '');
  return [
    ...listed(chosen).map((text) => ({ text, chosen: true })),
    ...listed(other).map((text) => ({ text, chosen: false })),
  ];
}

function listed(text: string): string[] {
  const phrase = leadingPhrase(text);
  if (phrase === '' || /^(?:it|this|that|them)$|^(?:from|in|into|on|to|with|without)\s/i.test(phrase)) return [];
  const rest = text.slice(text.indexOf(phrase) + phrase.length);
  const joint = FURTHER_NAME.exec(rest)?.[0];
  return joint ? [phrase, ...listed(rest.slice(joint.length))] : [phrase];
}
