/** Between a name and a value that are two fields: `name: X` then `value: …`, or `variable "x" { default = …`. */
export const VALUE_FOLLOWS: RegExp =
  /(?:,| \{)?[\s\d→+-]{0,32}[\\"']{0,4}(?:[Vv]alue|default)[\\"']{0,4}[ \t]{0,12}[:=] {0,4}/;

/** Between a header's name and its value, in a dump, a command or code. */
export const HEADER_LINK: string = String.raw`[\\"'\x60\]]{0,6}(?:${VALUE_FOLLOWS.source}|\n(?=Bearer |Basic )| {0,3}(?:=>|[:=,]) {0,3}|(?<=(?:--|_header |Header )\w{6,13}) )[\\"'\x60[]{0,6}`;
