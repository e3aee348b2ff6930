import { type Json, tryParseJson } from '@memscribe/core';
import { COLOUR_ANCHORS, findAcrossColours } from './colours.ts';
import { SecretFinder, type Span } from './find-secrets.ts';
import { redactJsonText, type StringRedactor } from './json-text.ts';
import { replaceSpans } from './replace-spans.ts';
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
const ESCAPES = ['\\u002', '\\u003', '\\u004', '\\u005', '\\u006', '\\u007', ':\\/', 'm\\/', '\\/a', '\\/I', '1\\/'];
/** Taking a secret out can uncover one that it was glued to, so passes go on until nothing changes, up to so many. */
const MOST_PASSES = 8;

let builtInFinder: SecretFinder | undefined;

/** Takes secrets out of text and JSON. Redacting twice changes nothing, and lines are neither added nor lost. */
export class Redactor {
  readonly #finder: SecretFinder;
  readonly #custom: readonly CustomRule[];
  readonly #keep: ReadonlySet<string>;
  readonly #strings: StringRedactor = {
    nextSuspect: (json, from) => this.#nextSuspect(json, from),
    text: (text) => this.text(text),
    named: (name, value) => this.#named(name, value),
  };

  constructor({ rules = [], keep = [] }: RedactorOptions = {}) {
    builtInFinder ??= new SecretFinder(RULES, [...ESCAPES, ...COLOUR_ANCHORS]);
    this.#finder = builtInFinder;
    this.#custom = rules;
    this.#keep = new Set(keep);
  }

  /** Any text. Where it is JSON, so is the result. */
  text(text: string): string {
    return this.#nextSuspect(text, 0) < 0 ? text : untilStable(text, (current) => this.#once(current));
  }

  /** A text that is known to be valid JSON. The same as `text`, without the cost of finding that out. */
  json(json: string): string {
    return untilStable(json, (current) => redactJsonText(current, this.#strings));
  }

  value(value: Json): Json {
    const json = JSON.stringify(value);
    const redacted = this.json(json);
    return redacted === json ? value : JSON.parse(redacted);
  }

  #nextSuspect(text: string, from: number): number {
    // A user's pattern has no anchors.
    return this.#custom.length > 0 ? from : this.#finder.anchors.next(text, from);
  }

  #once(text: string): string {
    if (!/^[\s\0\uFEFF]*(?:\{\s*"|\[\s*["{[]|")/.test(text)) return this.#plain(text);
    if (tryParseJson(text) !== undefined) return redactJsonText(text, this.#strings);
    // Torn or joined records are read both ways, since a tear can turn the quotes inside out.
    const isOneLine = text.trimStart()[0] !== '"' && !text.includes('\n');
    return this.#plain(isOneLine ? redactJsonText(text, this.#strings) : text);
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
    const label = labelOf(namedSecretKind(name, value.trim(), 'literal'));
    if (label !== null) return replaceSpans(value, [{ start: 0, end: value.length, label, rank: 0 }], this.#keep);
    // A header's value is secret in part: `Bearer …`, `theme=dark; session=…`.
    const prefix = `${name}: `;
    const shift = (span: Span): Span => ({ ...span, start: span.start - prefix.length, end: span.end - prefix.length });
    const spans = /(?:authorization|cookie)$/i.test(name) ? this.#finder.find(prefix + value).map(shift) : [];
    return replaceSpans(
      value,
      spans.filter((span) => span.start >= 0),
      this.#keep,
    );
  }
}

function untilStable(text: string, pass: (text: string) => string): string {
  let [before, after] = [text, pass(text)];
  for (let passes = 1; after !== before && passes < MOST_PASSES; passes++) [before, after] = [after, pass(after)];
  return after;
}
