/** Where a secret stands in a text. */
export interface Span {
  start: number;
  end: number;
  label: string;
}

export interface SecretRule {
  /** What the secret is called in `[REDACTED:<label>]`. */
  label: string;
  /** The pattern is tried only where one of these begins. Three characters or more, in any letter case. */
  anchors: readonly string[];
  /** Its group `secret` is what goes. Without one the whole match does. */
  pattern: RegExp;
}
