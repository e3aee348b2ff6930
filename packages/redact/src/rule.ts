export type Range = [start: number, end: number];

/** What a rule's pattern has found. */
export interface Candidate {
  /** The group `secret`, or the whole match. */
  value: string;
  groups: Partial<Record<string, string>>;
  text: string;
  /** Where the match begins and ends in `text`. */
  start: number;
  end: number;
}

export type Cue = (text: string, at: number) => boolean;

export interface SecretRule {
  /** What the secret is called in `[REDACTED:<label>]`. A function gives `null` for what is no secret. */
  label: string | ((candidate: Candidate) => string | null);
  /** The pattern is tried only where one of these begins. Three characters or more, in any letter case. */
  anchors: readonly string[];
  /**
   * A quick test at an anchor, which must pass wherever the rule could fire, in plain and in JSON-escaped text alike.
   * `pattern` says that the pattern itself is one. Without a cue, every anchor is suspect.
   */
  cue?: Cue | 'pattern';
  /** Its group `secret`, which must end the match, is what goes. Without one the whole match does. */
  pattern: RegExp;
  /** What a pattern cannot tell. */
  when?: (candidate: Candidate) => boolean;
  /** For a secret that lies outside the match, in several pieces. */
  pieces?: (candidate: Candidate) => Range[];
  /**
   * The rule's tests. What stands in «» must go and all else must stay, so an example without them is a near miss.
   * `{a20}` is 20 random characters: (a)lphanumeric, (d)igits, (h)ex, (l)ower case and digits, (u)pper case and
   * digits, (b)ase64, or (w)eb-safe base64.
   */
  examples: readonly string[];
}
