import { closingQuote, type Json, tryParseJson } from '@memscribe/core';
import { AnchorIndex } from './anchor-index.ts';
import type { SecretRule, Span } from './rule.ts';
import { RULES } from './rules.ts';

/** Takes secrets out of text and JSON. Redacting twice changes nothing, and lines are neither added nor lost. */
export class Redactor {
  readonly #index = new AnchorIndex<SecretRule>(
    RULES.flatMap((rule) => {
      const sticky = { ...rule, pattern: new RegExp(rule.pattern, `${rule.pattern.flags}dy`) };
      return rule.anchors.map((anchor): [string, SecretRule] => [anchor, sticky]);
    }),
  );

  /** Any text. Where it is JSON, so is the result. */
  text(text: string): string {
    if (this.#index.next(text, 0) < 0) return text;
    return /^\s*[{["]/.test(text) && tryParseJson(text) !== undefined ? this.#json(text) : this.#plain(text);
  }

  value(value: Json): Json {
    const text = JSON.stringify(value);
    const redacted = this.#json(text);
    return redacted === text ? value : JSON.parse(redacted);
  }

  #json(text: string): string {
    let [result, done] = ['', 0];
    for (let open = text.indexOf('"'); open >= 0; open = text.indexOf('"', done)) {
      const end = closingQuote(text, open) + 1;
      const before: string = JSON.parse(text.slice(open, end));
      const after = this.text(before);
      result += after === before ? text.slice(done, end) : text.slice(done, open) + JSON.stringify(after);
      done = end;
    }
    return result + text.slice(done);
  }

  #plain(text: string): string {
    let [result, done] = ['', 0];
    for (const { start, end, label } of this.#find(text)) {
      if (start < done || text.startsWith('[REDACTED:', start)) continue;
      result += text.slice(done, start) + text.slice(start, end).replace(/\S+/g, `[REDACTED:${label}]`);
      done = end;
    }
    return result + text.slice(done);
  }

  *#find(text: string): Generator<Span> {
    for (let at = this.#index.next(text, 0); at >= 0; at = this.#index.next(text, at + 1)) {
      for (const { label, pattern } of this.#index.ownersAt(text, at)) {
        pattern.lastIndex = at;
        const indices = pattern.exec(text)?.indices;
        const range = indices?.groups?.secret ?? indices?.[0];
        if (range) yield { start: range[0], end: range[1], label };
      }
    }
  }
}
