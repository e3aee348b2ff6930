import { type Json, tryParseJson } from '@memscribe/core';
import { COLOUR_ANCHORS, findAcrossColours } from './colours.ts';
import { SecretFinder, type Span } from './find-secrets.ts';
import { redactJsonText, withoutValue } from './json-text.ts';
import { LONGEST_MEMOIZED, memoize } from './memoize.ts';
import { HEADER_NAME } from './names.ts';
import { replaceSpans } from './replace-spans.ts';
import { isBareSecret, REPLACEMENT_KEYS } from './replacements.ts';
import type { Range } from './rule.ts';
import { RULES } from './rules/index.ts';
import { labelOf } from './rules/named-values.ts';
import { namedSecretKind } from './values.ts';

/** A user's own kind of secret. */
export interface CustomRule {
  label: string;
  find(text: string): Range[];
}

export interface RedactorOptions {
  rules?: readonly CustomRule[];
  /** Exact strings that are no secrets, though a rule takes them for one. */
  keep?: readonly string[];
}

/** JSON may spell an anchor with escapes: `\u0067hp_`, `:\/\/`. */
const ESCAPES = ['\\u002', '\\u003', '\\u004', '\\u005', '\\u006', '\\u007', '\\/'];
/** JSON in a string in JSON, and so on. Any deeper is read as plain text. */
const MOST_LAYERS = 4;
/** Taking a secret out can uncover one that it was glued to, so passes go on until nothing changes, up to so many. */
const MOST_PASSES = 8;

let builtInFinder: SecretFinder | undefined;

/** Takes secrets out of text and JSON. Redacting twice changes nothing, and lines are neither added nor lost. */
export class Redactor {
  readonly #custom: readonly CustomRule[];
  readonly #keep: ReadonlySet<string>;
  /** The last long text and its result. An event holds it several times: as `text`, as a part, and in `raw`. */
  #last = { text: '', redacted: '' };
  /** Short texts, such as the names of tools and models, come again and again. */
  readonly #short = memoize((text) => this.#text(text));

  constructor({ rules = [], keep = [] }: RedactorOptions = {}) {
    this.#custom = rules;
    this.#keep = new Set(keep);
  }

  get #finder(): SecretFinder {
    builtInFinder ??= new SecretFinder(RULES, [...ESCAPES, ...COLOUR_ANCHORS, ...REPLACEMENT_KEYS]);
    return builtInFinder;
  }

  /** Any text. Where it is JSON, so is the result. */
  text(text: string): string {
    if (text.length <= LONGEST_MEMOIZED) return this.#short(text);
    if (text !== this.#last.text) this.#last = { text, redacted: this.#text(text) };
    return this.#last.redacted;
  }

  /** The same for a text that is known to be valid JSON. */
  json(json: string): string {
    if (this.#isCleanBesideLastText(json)) return json;
    return untilStable(json, (current) => this.#json(current, 0));
  }

  value(value: Json): Json {
    const json = JSON.stringify(value);
    const redacted = this.json(json);
    return redacted === json ? value : JSON.parse(redacted);
  }

  /** A person's answer, which the question may show to be a secret. */
  answer(question: string, answer: string): string {
    return this.#named(question, this.text(answer));
  }

  /** Spares a second scan of a long text that `json` holds as a member's value. */
  #isCleanBesideLastText(json: string): boolean {
    const { text, redacted } = this.#last;
    const rest = text === redacted && this.#custom.length === 0 ? withoutValue(json, text) : null;
    return rest !== null && this.#finder.suspectsIn(rest)(0) < 0;
  }

  #text(text: string): string {
    return untilStable(text, (current) => this.#once(current, 0));
  }

  #once(text: string, layer: number): string {
    if (layer === MOST_LAYERS || !/^[\s\0\uFEFF]*(?:\{\s*"|\[\s*["{[]|")/.test(text)) return this.#plain(text);
    if (tryParseJson(text) !== undefined) return this.#json(text, layer);
    // Torn or joined records are read both ways, since a tear can turn the quotes inside out.
    const isOneLine = text.trimStart()[0] !== '"' && !text.includes('\n');
    return this.#plain(isOneLine ? this.#json(text, layer) : text);
  }

  #json(json: string, layer: number): string {
    return redactJsonText(json, {
      // A user's pattern has no anchors.
      suspectsIn: (text) => (this.#custom.length > 0 ? (from) => from : this.#finder.suspectsIn(text)),
      text: (text) => (text === this.#last.text ? this.#last.redacted : this.#once(text, layer + 1)),
      named: (name, value) => this.#named(name, value),
    });
  }

  #plain(text: string): string {
    return replaceSpans(
      text,
      findAcrossColours(text, (plain) => this.#find(plain)),
      this.#keep,
    );
  }

  #find(text: string): Span[] {
    const spans = this.#finder.find(text);
    for (const { label, find } of this.#custom) {
      for (const [start, end] of find(text)) spans.push({ start, end, label, rank: -1 });
    }
    return spans;
  }

  #named(name: string, value: string): string {
    if (name.endsWith('?')) return this.#after(`${name}"="`, value);
    const isReplacedSecret = REPLACEMENT_KEYS.includes(name) && isBareSecret(value);
    const label = isReplacedSecret ? 'secret' : labelOf(namedSecretKind(name, value.trim(), 'literal'));
    if (label !== null) return replaceSpans(value, [{ start: 0, end: value.length, label, rank: 0 }], this.#keep);
    return HEADER_NAME.test(name) ? this.#after(`${name}: `, value) : value;
  }

  /** `value` without the secrets that it has when it follows `prefix`. */
  #after(prefix: string, value: string): string {
    const shift = (span: Span): Span => ({ ...span, start: span.start - prefix.length, end: span.end - prefix.length });
    const spans = this.#finder.find(prefix + value).map(shift);
    return replaceSpans(
      value,
      spans.filter((span) => span.start >= 0),
      this.#keep,
    );
  }
}

function untilStable(text: string, pass: (text: string) => string): string {
  let before = text;
  let after = pass(text);
  for (let passes = 1; after !== before && passes < MOST_PASSES; passes++) [before, after] = [after, pass(after)];
  return after;
}
