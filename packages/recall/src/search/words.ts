// Words as the index roughly sees them. It keeps no text, so the place of a match is found again here.

export const UNSPACED = '\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af\\uf900-\\ufaff';
/** What words are made of in folded text, where they have spaces between them. */
const LETTER = `[^\\0-/:-\`{-\\x7f${UNSPACED}]`;
const GAP = '[\\0-/:-`{-\\x7f]*';
const WORD = new RegExp(`[${UNSPACED}]|${LETTER}+`, 'g');
const IS_UNSPACED = new RegExp(`[${UNSPACED}]`);

/** In lower case and without accents, with a space for each other sign beyond ASCII. Every word keeps its place. */
export function folded(text: string): string {
  return text.replace(/[^ -~]/gu, foldedCharacter).toLowerCase();
}

function foldedCharacter(character: string): string {
  // The first test spares most texts the second, which is slow to compile.
  if (/[\u2000-\u206f\u2190-\u2bff]/.test(character) || !/[\p{L}\p{N}\p{M}]/u.test(character))
    return ' '.repeat(character.length);
  return /^[a-z]/i.exec(character.normalize('NFD'))?.[0] ?? character;
}

export interface Word {
  /** Folded. */
  text: string;
  start: number;
}

/** A character of Chinese, Japanese or Korean counts as one. */
export const wordsIn = (text: string): Word[] =>
  Array.from(folded(text).matchAll(WORD), (match) => ({ text: match[0], start: match.index }));

/** For folded text: words in a row that begin with these roots. */
export function patternOf(roots: readonly string[]): RegExp {
  const words = roots.map((root) => (IS_UNSPACED.test(root) ? root : `(?<!${LETTER})${root}${LETTER}*(?!${LETTER})`));
  return new RegExp(words.join(GAP), 'g');
}

const INFLECTIONS = ['ing', 'ed', 's', 'e', 'y', 'i'];
const ENDINGS = 'abil ibil ment ance ence able ible ant ent ion ism ful ous ive at al er ic it iv iz ou l'.split(' ');

/** The start of a folded word that is the same for all its English forms that the databases take for one, and for a few more. */
export function rootOf(word: string): string {
  let root = word.replace(/(?<=.)[\u0300-\u036f]$/, '').replace(/(?<=...)ness(?:es)?$/, '');
  for (let round = 0; round < 8; round++) {
    const leaves = (least: number) => (ending: string) => root.endsWith(ending) && root.length - ending.length >= least;
    const ending = ENDINGS.find(leaves(3)) ?? INFLECTIONS.find(leaves(2));
    if (ending) root = root.slice(0, -ending.length);
    else if (/[aeiou]([a-z])\1$/.test(root.slice(-3))) root = root.slice(0, -1);
    else break;
  }
  return root;
}
