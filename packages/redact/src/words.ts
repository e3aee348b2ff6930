// Tells what people write (names, slugs, placeholders) from what a generator does.

const SEGMENT = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const UNPRONOUNCEABLE = /^[^aeiouy]+$|[^aeiouy]{6}|[aeiou]{4}|q[^ul]|[jvwxz]{2}|[bcfgkmpt][jqvxz]|[jv][^aeiouy]/;
const SHORT_WORDS: ReadonlySet<string> = new Set(
  'ai as at by db do go id if in is it me my no of on or to ui up us'.split(' '),
);
const ABBREVIATIONS: ReadonlySet<string> = new Set(
  'aws cfg csrf ctx dev gcp http https jwt msg pwd smtp sql src ssh ssl str tls tmp'.split(' '),
);
/** Only so much of a value is looked at. */
const SAMPLE_LENGTH = 120;

/** `dbPassword2` and `DB_PASSWORD_2` are `db`, `password`, `2`. */
export function wordsOf(text: string): string[] {
  return (text.slice(-SAMPLE_LENGTH).match(SEGMENT) ?? []).map((word) => word.toLowerCase());
}

function isWord(segment: string): boolean {
  if (SHORT_WORDS.has(segment) || ABBREVIATIONS.has(segment)) return true;
  return segment.length >= 3 && segment.length <= 16 && !UNPRONOUNCEABLE.test(segment);
}

/** The share of a text's letters and digits that stand in pronounceable words. */
function wordiness(text: string): number {
  const words = wordsOf(text);
  const length = (some: string[]): number => some.join('').length;
  return length(words.filter(isWord)) / (length(words) || 1);
}

/** Whether a value reads as words, perhaps with a number: `getUserToken`, `oauth2-client-key`. */
export function isWordy(value: string): boolean {
  const words = wordsOf(value);
  // Random letters form short syllables by chance, but seldom long ones.
  return wordiness(value) >= 0.75 && words.join('').length / words.length >= 3.2;
}

/** Whether a value is at least `length` characters that nobody would make up. */
export function isGenerated(value: string, length: number): boolean {
  return value.length >= length && !/\s/.test(value) && !isWordy(value);
}
