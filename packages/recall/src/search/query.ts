// What somebody typed, as terms. Quotation marks are the only syntax.
import type { Term } from '@memscribe/store/query/search';
import { UNSPACED, wordsIn } from './words.ts';

export const MOST_WORDS = 64;
const MOST_CHARACTERS = 4000;
/** No index holds a longer word. */
const LONGEST_WORD = 500;
/** So many words in a row may be one identifier. */
const MOST_JOINED = 4;

export interface Query {
  /** A hit has all of these, or else any of `loose`. */
  terms: Term[];
  loose: Term[];
  isCut: boolean;
}

type Piece = { text: string; isQuoted: boolean };

export function parseQuery(typed: string): Query {
  const start = typed.slice(0, MOST_CHARACTERS).toWellFormed().normalize();
  const words = wordsIn(start);
  const end = words.find(({ text }, index) => index === MOST_WORDS || text.length > LONGEST_WORD)?.start;
  const pieces = start
    .slice(0, end)
    .split(/["“”]/)
    .flatMap((part, index, { length }): Piece[] =>
      // A quotation mark without its partner is only punctuation.
      index % 2 === 1 && index < length - 1
        ? [{ text: part, isQuoted: true }]
        : part.split(/\s+/).map((text) => ({ text, isQuoted: false })),
    )
    .filter(({ text }) => wordsIn(text).length > 0);
  const terms = pieces.map((piece, index) => [...new Set([...spellingsOf(piece), ...joinsAround(pieces, index)])]);
  return {
    terms,
    loose: terms.flatMap((term, index) => (pieces[index]?.isQuoted ? [term] : loosened(term))),
    isCut: end !== undefined || typed.length > MOST_CHARACTERS,
  };
}

/** `maxRetryCount` and `max_retry_count` find each other. */
function spellingsOf({ text, isQuoted }: Piece): string[] {
  if (isQuoted) return [text];
  const split = text.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, ' ');
  return [text, split, text.replace(/(?<=[a-z\d])[_-](?=[a-z\d])/gi, '')];
}

/** `max retry count` finds `maxRetryCount`, which then stands for each of its words. */
function joinsAround(pieces: readonly Piece[], index: number): string[] {
  const joins: string[] = [];
  for (let from = Math.max(0, index - MOST_JOINED + 1); from <= index; from++)
    for (let to = Math.max(index, from + 1); to < Math.min(from + MOST_JOINED, pieces.length); to++) {
      const run = pieces.slice(from, to + 1);
      if (run.every(({ text, isQuoted }) => !isQuoted && /^[a-z\d]+$/i.test(text)))
        joins.push(run.map(({ text }) => text).join(''));
    }
  return joins;
}

/** Each word of a path or a call on its own. A sentence without spaces has none, so its pairs of characters are tried. */
function loosened(term: Term): Term[] {
  const pairs = (run: string): string[] =>
    Array.from({ length: Math.max(1, run.length - 1) }, (_, at) => run.slice(at, at + 2));
  const parts = (term[0] ?? '').split(new RegExp(`([${UNSPACED}]+)`));
  const texts = parts.flatMap((part, index) => (index % 2 === 1 ? pairs(part) : wordsIn(part).map(({ text }) => text)));
  return texts.length > 1 ? [term, ...texts.map((text) => [text])] : [term];
}
