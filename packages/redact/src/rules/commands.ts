// Passwords whose place in a command or a statement gives them away.
import type { Candidate, SecretRule } from '../rule.ts';
import { isSecretValue, namedSecretKind } from '../values.ts';

const isPassword = ({ value }: Candidate): boolean =>
  isSecretValue('password', value, 'literal', 'password pass passphrase');

/** A word of a shell command, without its quotes. */
const WORD = String.raw`\\{0,4}["']?(?<secret>(?<=')[^'\n]{1,200}(?=')|(?<=")[^"\\\n]{1,200}(?=\\{0,4}")|[^\s"'\\\x60-][^\s"'\\\x60]{0,200})`;

/** The rest of a command's line; or of its array of words, which is read as a word on each line. */
const ARGUMENTS = String.raw`(?:(?:[^\n|;]|\\\n){0,200}?\s|(?:\n[^\n]{0,200}){1,16}?\n)`;

/** A rule for the argument after `option`, which follows one of the programs. */
function argument(programs: string[], option: RegExp, examples: string[]): SecretRule {
  const pattern = new RegExp(`(?:${programs.join('|')})${ARGUMENTS}${option.source}${WORD}`);
  return { label: 'password', anchors: programs, pattern, when: isPassword, examples };
}

export const COMMANDS: readonly SecretRule[] = [
  argument(['curl'], /(?:-u\s?|--user[\s=]|--proxy-user\s)\\{0,4}["']?[^\s:"']{0,80}:/, [
    "curl -s -u 'ann:«{a12}»' https://example.com",
    'curl -u "$USER:$PASS" host',
  ]),
  argument(['mysql', 'mariadb'], /-p/, ['mysqldump -u root -p«{a12}» shop', 'mysql -u root -p shop']),
  argument(['sshpass', 'login', 'mongosh', 'mongodump', 'mongorestore'], /-p\s(?!\d{1,5}\b)/, [
    "sshpass -p '«{a12}»' ssh host",
    'docker login -u ann -p «x{a12}»',
  ]),
  {
    // `echo … | vercel env add API_KEY`, `echo … | docker login --password-stdin`
    label: 'secret',
    anchors: ['echo ', 'printf '],
    pattern: new RegExp(
      String.raw`(?:echo(?: -n)?|printf(?: '%s')?) ${WORD}(?=\\{0,4}["']? {0,3}\|[^\n|;]{1,160}?(?:--password-stdin|--with-token|(?:env|secrets?) (?:add|put|set|create) (?<name>[\w-]{1,64})))`,
    ),
    when: ({ value, groups: { name = 'password' } }) => namedSecretKind(name, value, 'literal') !== null,
    examples: ['echo "«{a32}»" | wrangler secret put API_TOKEN', 'echo "{a32}" | vercel env add BUILD_ID'],
  },
  argument(['sqlcmd'], /-P\s?/, ['sqlcmd -S db -U sa -P «x{a12}»']),
  argument(['redis-cli'], /-a\s/, ['redis-cli -h cache -a «x{a12}» ping']),
  {
    label: 'password',
    anchors: ['identified ', 'password '],
    pattern:
      /(?:identified (?:with \w{1,30} )?by|(?<=(?:with|encrypted|login|user \S{1,40}|role \S{1,40}) )password) \\{0,4}['"](?<secret>[^'"\\\n]{1,200})(?=\\{0,4}['"])/i,
    when: isPassword,
    examples: ["CREATE USER app IDENTIFIED BY '«{a12}»';", "ALTER ROLE app WITH PASSWORD '«opensesame»';"],
  },
  {
    label: 'password',
    anchors: ['password ', 'requirepass ', 'masterauth '],
    pattern:
      /(?:(?<=\blogin \S{1,80}\s[\s\d→+]{0,16})password|requirepass|masterauth) {1,4}"?(?<secret>[^\s"\\]{1,200})/,
    when: (found) =>
      isSecretValue('password', found.value, found.text[found.start] === 'p' ? 'bare' : 'literal', 'password'),
    examples: [
      'machine example.com login ann password «{a12}7»',
      'requirepass «{a24}»',
      'the login and password fields',
    ],
  },
  {
    label: 'password',
    anchors: ['SecureString '],
    pattern: /(?<=ConvertTo-)SecureString (?:-String )?\\{0,4}["'](?<secret>[^"'\\\n]{1,200})/i,
    when: isPassword,
    examples: ['ConvertTo-SecureString "«{a12}»" -AsPlainText'],
  },
];
