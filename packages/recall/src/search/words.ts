// Words as the index roughly sees them. It keeps no text, so the place of a match is found again here.

export const UNSPACED = '\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af\\uf900-\\ufaff';
const ASCII_WORD = /[A-Za-z0-9]+/g;
const ANY_WORD = `(?=\\p{L})[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`;
let anyWord: RegExp | undefined;

export interface Word {
  text: string;
  start: number;
}

/** A character of Chinese, Japanese or Korean counts as one. */
export function wordsIn(text: string): Word[] {
  // The pattern for all scripts takes milliseconds to compile.
  const isPlain = !/[\u00aa-\u1fff\u2c00-\uffff]/.test(text);
  anyWord ??= isPlain ? undefined : new RegExp(ANY_WORD, 'gu');
  const matches = text.matchAll(isPlain ? ASCII_WORD : (anyWord as RegExp));
  return Array.from(matches, (match) => ({ text: match[0], start: match.index }));
}

const INFLECTIONS = ['ing', 'ed', 's', 'e', 'y', 'i'];
const ENDINGS = 'abil ibil ment ance ence able ible ant ent ion ism ful ous ive at al er ic it iv iz ou l'.split(' ');

/** The same for all forms of an English word that the databases take for one, and for a few more. */
export function rootOf(word: string): string {
  let root = word.toLowerCase();
  if (/[^ -~]/.test(root)) root = root.normalize('NFD').replace(/[\u0300-\u036f]/g, '');
  root = root.replace(/(?<=...)ness(?:es)?$/, '');
  for (let round = 0; round < 8; round++) {
    const leaves = (least: number) => (ending: string) => root.endsWith(ending) && root.length - ending.length >= least;
    const ending = ENDINGS.find(leaves(3)) ?? INFLECTIONS.find(leaves(2));
    if (ending) root = root.slice(0, -ending.length);
    else if (/[aeiou]([a-z])\1$/.test(root.slice(-3))) root = root.slice(0, -1);
    else break;
  }
  return root;
}
