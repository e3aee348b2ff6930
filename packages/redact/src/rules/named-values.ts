// Values whose name says that they are secret, in configuration, code and prose.
import { isInSecretName, NAME_ANCHORS, nameBefore, type SecretKind, secretKindOf } from '../names.ts';
import type { Candidate, Range, SecretRule } from '../rule.ts';
import { isSecretValue, namedSecretKind, type Spelling } from '../values.ts';
import { isGenerated, wordsOf } from '../words.ts';
import { VALUE_FOLLOWS } from './links.ts';

const source = (...parts: RegExp[]): string => parts.map((part) => part.source).join('');
const either = (...parts: RegExp[]): RegExp => new RegExp(`(?:${parts.map((part) => part.source).join('|')})`);

/** The rest of the name, from the anchor on. */
const NAME = /(?<name>\w[\w.-]{1,47})(?![\w.-])/;
/** Quotes, escaped any number of times, and Markdown's emphasis. */
const CLOSER = /[\\"'`*\]]{0,8}/;
/** A string in quotes, of which those that are escaped end at the first backslash. */
const QUOTED =
  /[a-zA-Z@]?(?:""(?=")|''(?='))?\\{0,7}(?<quote>["'`])(?<secret>(?<=[^\\]")(?:[^"\\\n]|\\[^\nn]){1,9000}(?="|$)|(?<=\\")[^"\\\n]{1,9000}(?=\\|$)|(?<=')[^'\n]{1,9000}(?='|$)|(?<=`)[^`\n]{1,9000}(?=`|$))/;
/** A word, up to where a shell, a URL or a connection string would end it. */
const BARE = /(?<secret>[^\s"'`\\<>()[\]{},;&|=:*?](?:[^\s"'`\\<>()[\]{},;&]|&(?![\w.-]{1,30}=|&|amp;)(?=\S)){0,9000})/;

const ASSIGNS = /[ \t]{0,40}(?:[:?]?=(?!=)|=>|:(?!:))\*{0,2}[ \t]{0,40}/;
/** A formatter has put the value on the next line. */
const ASSIGNS_BELOW = /(?:: \w{1,20})? ?[:=] ?[(\\|>-]{0,2}\r?\n[\s\d→+-]{1,40}/;
/** YAML's block, list or plain value on the lines below, which may be numbered or part of a diff. */
const OPENS_BLOCK = /:(?<block> [|>][+-]?)?\r?\n(?:[ \d]{1,9}[→\t]|[+-])?(?<indent> {1,40}(?:- )?)/;
const LINE_OF_ONE_WORD = /(?<secret>[^\s"'`\\#*&()[\]{}<>-][^\s"'`\\()]{0,9000})(?<![:,;])(?=\r?\n|$)/;
/** An option or a method takes the value: `API_KEY --body "…"`, `('Password').fill("…")`. */
const HANDS_OVER =
  / (?:--body|--value|--data|--secret-string|--string-value|-b)[ =]|\)?\.(?:fill|type|sendKeys|send_keys)\(/;
/** `: string =`, ` string =`, `[] =`, `: &'static str =` */
const ASSIGNS_TYPED = /(?:\??: ?[&'\w[\]<>|?. ]{1,30}| \w{1,12} |\[\d{0,3}\] ?)= ?/;
/** `env.API_KEY || "…"`, `password == "…"`, `setPassword("…")`, `key="ApiKey" value="…"` */
const PAIRS = either(
  /\)? (?:\|\||\?\?|or|[=!]==?) /,
  /(?<=(?:set|with|Set|With)\w{2,40}|\.[Pp]assword|\.apiKey)\(/,
  /(?<=["']) (?:value|content)=/,
  // `define("API_KEY", "…")`, but no list of names.
  /(?<=\( ?\\?["'][\w.-]{1,64}\\?["']), ?(?:default ?= ?)?/,
);

const nameEndOf = ({ start, groups }: Candidate): number => start + (groups.name?.length ?? 0);
/** The whole name, of which a match holds only the part from its anchor on. */
const nameOf = (candidate: Candidate): string => nameBefore(candidate.text, nameEndOf(candidate));

/** What the text around a value says about it. `code` is never a secret. */
function spellingOf(candidate: Candidate, name: string): Spelling | 'code' {
  const { groups, value, text, end } = candidate;
  const nameEnd = nameEndOf(candidate);
  const link = text.slice(nameEnd, end - value.length);
  const previous = text.slice(Math.max(0, nameEnd - name.length - 3), nameEnd - name.length);
  const next = text.slice(end, end + 2);
  const isSetting = /^-|^[^a-z]+$|\.[a-z]/.test(name) && !/^(?:self|this)\./.test(name);
  if (groups.quote) {
    // `ok ? 'password' : 'text'`, and `("password", "username")`
    if (/\? ["']$/.test(previous)) return 'code';
    return link.includes(',') && !isSetting && !/value/i.test(link) ? 'bare' : 'literal';
  }
  if (groups.block || (link === '=' && /^[A-Z\d_]+$/.test(name) && /^\w+$/.test(value) && /^(?:\r?\n|$)/.test(next)))
    return 'literal';
  // A call, a generic type, a name in snake case, or a piece of `arn:aws:…:secret:name`
  if (/^[([<{]/.test(next) || /^[a-z]*(?:[_.][a-z]+)+$/.test(value) || (link === ':' && previous.endsWith(':')))
    return 'code';
  // `DB_PASSWORD=x`, `--password=x`, `;Password=x`
  if (link === '=' && (isSetting ? !/^[,)]/.test(next) : /[;?&]$/.test(previous))) return 'literal';
  // YAML. A type or a variable would have capitals, or be named like a secret itself.
  const isPlainWords = /^[a-z]{8,}$|^[a-z]+(?:-[a-z]+){2,}$/.test(value) && !secretKindOf(value);
  if (link.trim() === ':' && /^(?:\r?\n|\\n|$| #)/.test(next) && (isSetting || isPlainWords)) return 'literal';
  // `password: password2,` passes a variable on.
  return /^[,;)]|^ [}|?]/.test(next) && /^[a-z_]\w*$/.test(value) && !isGenerated(value, 12) ? 'code' : 'bare';
}

function kindOf(candidate: Candidate): SecretKind | null {
  const name = nameOf(candidate);
  // Test runners print `PASS: TestName`.
  if (secretKindOf(name) === null || (name === 'PASS' && candidate.text[candidate.start + name.length] !== '='))
    return null;
  const spelling = spellingOf(candidate, name);
  return spelling === 'code' ? null : namedSecretKind(name, candidate.value, spelling);
}

function named(
  link: RegExp,
  value: RegExp,
  examples: string[],
  when: (candidate: Candidate) => boolean = () => true,
): SecretRule {
  const pattern = new RegExp(source(NAME, link, value));
  return {
    label: (candidate) => (when(candidate) ? labelOf(kindOf(candidate)) : null),
    anchors: NAME_ANCHORS,
    cue: isInSecretName,
    pattern,
    examples,
  };
}

export function labelOf(kind: SecretKind | null): string | null {
  return kind === 'key' ? 'api-key' : kind;
}

/** `--token x`, `ENV API_KEY x`, `#define PASSWORD "x"`, `npm config set _authToken x` */
function isFlagOrSetting(candidate: Candidate): boolean {
  const name = nameOf(candidate);
  const nameStart = nameEndOf(candidate) - name.length;
  return (
    name.startsWith('-') ||
    /\b(?:ENV|define|set|setx|setenv|SetEnv)(?: -\w+)? (?:\S+:)?$/.test(
      candidate.text.slice(Math.max(0, nameStart - 60), nameStart),
    )
  );
}

/** A generated password can hold the signs at which a word ends. It then runs to the end of its line. */
function holdsPunctuation({ value }: Candidate): boolean {
  const isCode =
    /^[a-z_$][A-Za-z_$.]{2,60}[([<{]|^[A-Z][a-z]{2}[\w.]{0,60}[([<]|^[([{<&*]|[,;([{]$|[;&][A-Za-z][\w.-]{0,30}=/.test(
      value,
    );
  return /[<>()[\]{},;&]./.test(value) && !isCode && /\d/.test(value) && isGenerated(value, 8);
}

function isUnmistakable(candidate: Candidate): boolean {
  const { text, value } = candidate;
  const name = nameOf(candidate);
  const isOneRun =
    /^[\w+/-]+={0,2}$/.test(value) && /\d[a-z]|\d[A-Z]/.test(value) && !/(?:^|[_/-])[a-z]{3,12}[_/]/.test(value);
  // A commit's subject or a file's name can end in such a word too, with the next hash after it.
  const isName = wordsOf(name).length > 1 && /[A-Z]/.test(name) && secretKindOf(name) !== 'key';
  return (
    isName &&
    isOneRun &&
    isGenerated(value, 20) &&
    !(/^[\da-f]{40}$|^[\da-f]{64}$/.test(value) && text[nameEndOf(candidate)] === '\n')
  );
}

/** The value, and those of one word that follow it at the same indentation. */
function linesOfBlock({ text, end, value, groups: { indent = '' } }: Candidate): Range[] {
  const ranges: Range[] = [[end - value.length, end]];
  const nextLine = /\r?\n(?:[ \d]{1,9}[→\t]|[+-])?( {1,40}(?:- )?)([^\s:]{1,9000})(?=\r?\n|$)/y;
  nextLine.lastIndex = end;
  for (let line = nextLine.exec(text); line?.[1] === indent; line = nextLine.exec(text))
    ranges.push([nextLine.lastIndex - (line[2]?.length ?? 0), nextLine.lastIndex]);
  return ranges;
}

export const NAMED_VALUES: readonly SecretRule[] = [
  named(
    new RegExp(source(CLOSER, either(ASSIGNS, ASSIGNS_TYPED, ASSIGNS_BELOW, HANDS_OVER, PAIRS, VALUE_FOLLOWS))),
    QUOTED,
    [
      'const dbPassword = "«opensesame»";',
      "client(api_key='«{h32}»', timeout=30)",
      'const API_TOKEN: &str = "«{a40}»";',
      '{\\"client_secret\\":\\"«{a24}»\\"}',
      'os.environ.get("SECRET_KEY", "«{a24}»")',
      '<add key="ApiKey" value="«{h32}»" />',
      'see {"name":"DB_PASSWORD","value":"«opensesame»"}',
      'const SESSION_SECRET =\n  "«{a40}»";',
      "gh secret set DEPLOY_TOKEN --body '«{a32}»'",
      "getByLabel('Password').fill('«Maple{d2}!»')",
      'password = """«{a16}»"""',
      'password: "Enter your password"',
      'const PASSWORD_FIELD = "password", token = "identifier";',
      'api_key = "<your-api-key>"',
      'cacheKey: "{h32}", next_page_token: "{a40}"',
    ],
  ),
  named(new RegExp(source(CLOSER, either(ASSIGNS, HANDS_OVER, VALUE_FOLLOWS))), BARE, [
    'DB_PASSWORD=«opensesame»\nPORT=3000',
    'smtp:\n  password: «Maple{d2}!»',
    'Server=db;Password=«{a12}»;Encrypt=true',
    'https://example.com/feed?access_token=«{a32}»&page=2',
    '- name: DB_PASSWORD\n  value: «{a12}7»',
    'DB_PASSWORD=«blue_elephant»\nSMTP_PASSWORD=«Grünwald»',
    'def sign(private_key: Ed25519PrivateKey):\nfunction f(auth: OAuth2Client, b)\nprivateKey: ed25519.PrivateKey',
    'secret = base64Secret;',
    'password: string; token = getToken(); apiKey: process.env.API_KEY',
    'connect(password=password2, max_tokens=4096)',
    'JWT_SECRET=$SECRET\nPWD=/home/user/app\n--- PASS: TestSha256Sum',
  ]),
  named(
    /(?:=|: )/,
    /(?<secret>[^\s"'`\\]{8,200})(?=\r?\n|\\n|$)/,
    ['SECRET_KEY=«x9({a12})[{a12}»\nDEBUG=1', 'TOKEN=getToken(user2)'],
    holdsPunctuation,
  ),
  {
    ...named(OPENS_BLOCK, LINE_OF_ONE_WORD, [
      'password: |\n  «opensesame»\nuser: ann',
      'api_key: >-\n  «7{a20}»\n  «x{a20}»\nport: 1',
      '+api_keys:\n+  - «x{a32}»\n+  - «x{a32}»\n+hosts:\n+  - x{a32}',
      'password:\n  type: string\nif token:\n    continue\nsecrets:\n  - db_password',
    ]),
    pieces: linesOfBlock,
  },
  {
    // An agent's question, and the answer that a person typed.
    label: (candidate) => labelOf(namedSecretKind(nameOf(candidate), candidate.value, 'prose')),
    anchors: NAME_ANCHORS,
    cue: isInSecretName,
    pattern: new RegExp(source(NAME, /[^"?\n]{0,120}\?"="(?<secret>[^"\s]{1,9000})(?="|$)/)),
    examples: ['"What is the password for staging?"="«Maple{d2}!»"', '"How do we store the password?"="Keychain"'],
  },
  named(/(?: {1,4}|\n)/, QUOTED, ['deploy --api-key "«{h32}»"'], isFlagOrSetting),
  named(
    /(?: {1,4}|\n)(?!-)/,
    BARE,
    ['login --password «{a12}7» --verbose', 'ENV API_TOKEN «{a32}»', 'use --password to set it'],
    isFlagOrSetting,
  ),
  // Whatever the syntax: the first word after the name and a little punctuation, if nobody would make it up.
  named(
    /(?!\+\w)[\s\\"'`*:=<>()[\]|+→-]{1,24}/,
    /(?<secret>\w[\w+/=.~-]{19,9000})(?![\w(])/,
    [
      'map[X-Api-Key:[«{h40}»]]',
      'CLIENT_SECRET\n«{a40}»',
      'API_KEY\nabstractSingletonProxyFactoryBean',
      '{b40}X6fMpwd+q1{b60}',
    ],
    isUnmistakable,
  ),
  named(/(?: [\w="' ]{1,40})?(?<quote>>)/, /(?<secret>[^<>\n]{1,9000})(?=<\/)/, [
    '<password>«{a12}»</password>',
    '<td id="password">Password</td>',
  ]),
  named(/[`*]{0,3} {1,30}\| {1,30}`?/, /(?<secret>[^\s|`]{1,9000})(?=`? {1,80}\|)/, [
    '| API_KEY | «{h32}» |',
    '| API_KEY | required |',
  ]),
  {
    label: (candidate) => {
      const { text, start, value } = candidate;
      // The last two words make the name: "api key", "page token".
      const name = text
        .slice(Math.max(0, start - 24), nameEndOf(candidate))
        .split(/[^\w-]/)
        .slice(-2)
        .join(' ');
      // Alone, "pass" is a verb or a verdict.
      const kind =
        /\bpass$/i.test(name) && !/^pass(?: is|:)/.test(text.slice(start, start + 8)) ? null : secretKindOf(name);
      return kind !== null && isSecretValue(kind, value, 'prose', name) ? labelOf(kind) : null;
    },
    anchors: NAME_ANCHORS,
    cue: isInSecretName,
    pattern:
      /(?<name>[A-Za-z_]{3,24})[`*]{0,2}(?: (?:for|of|on)(?: [\w.@'-]{1,40}){1,4}?)?(?: (?:is|was|to|as|be)(?: now| still| just| set to)?:? | ?[:=-] | )[`"'*]{0,2}(?<secret>[\w!#$%&+./=@^~-]{5,9000}[\w!#$%&+/=@^~-])(?![\w(<[{…])/,
    examples: [
      'the password for staging is «Maple{d2}!» so use that',
      'my api key: «{h32}».',
      'set the token to `«{a40}»`',
      'The password is hashed, and the token is base64-encoded.',
      'the primary key is {h32}',
    ],
  },
];
