// Credentials in standard forms: keys, signed tokens, URLs and HTTP headers.
import { bodyAfter, bodyBefore } from '../key-body.ts';
import { secretKindOf } from '../names.ts';
import type { Candidate, Range, SecretRule } from '../rule.ts';
import { isSecretValue, isStandIn } from '../values.ts';
import { isGenerated } from '../words.ts';
import { HEADER_LINK } from './links.ts';

/** `PRIVATE KEY` in base64, at each of the three places where it can start. */
const ENCODED_PRIVATE_KEY = /UFJJVkFURSBLRV|BSSVZBVEUgS0VZ|QUklWQVRFIEtFW/;
const SESSION_COOKIE = /sess|sid$|auth|token|jwt|login|remember|secret/i;

const isOpaque = ({ value }: Candidate): boolean => isGenerated(value, 8) && isSecretValue('token', value, 'literal');

const USER_INFO = /[^\s"@]{0,410}@/y;

function hasUserInfo(text: string, at: number): boolean {
  USER_INFO.lastIndex = at;
  return USER_INFO.test(text);
}

const isUrlPassword = (value: string): boolean =>
  !isStandIn(value) && !/^(?:pass(?:word|wd)?|pwd|secret|token|x-oauth-basic|\$\w+)$/i.test(value);

const header = (name: string, value: RegExp): RegExp => new RegExp(name + HEADER_LINK + value.source, 'i');

/** The values in a cookie header that could sign somebody in. */
function sessionCookies({ value, end }: Candidate): Range[] {
  return Array.from(value.matchAll(/(?<![^;\s])([^=;\s]{1,80})=([^;\s]+)/g)).flatMap(
    ({ 0: pair, 1: name = '', 2: content = '', index }) => {
      const isSecret =
        SESSION_COOKIE.test(name) || secretKindOf(name)
          ? isSecretValue('token', content, 'literal')
          : isGenerated(content, 20);
      const pairEnd = end - value.length + index + pair.length;
      return isSecret && !isStandIn(content) && !/^(?:_ga|path$|domain$)/i.test(name)
        ? [[pairEnd - content.length, pairEnd] as Range]
        : [];
    },
  );
}

export const PROTOCOLS: readonly SecretRule[] = [
  {
    label: 'private-key',
    anchors: ['---BEGIN', '-- BEGIN', 'Private-Lines:'],
    pattern: /-- ?-?BEGIN [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}|Private-Lines: \d/,
    pieces: bodyAfter,
    examples: [
      '-----BEGIN EC PRIVATE KEY-----\n«M{b63}»\n«k{b63}»\n«xQ{b8}==»\n-----END EC PRIVATE KEY-----\nNext',
      '     1\t-----BEGIN PRIVATE KEY-----\n     2\t«M{b63}»\n     3\t«aZ9{b20}»',
      '+-----BEGIN PRIVATE KEY-----\n+«M{b63}»\n+«k{b63}»',
      'KEY=-----BEGIN PRIVATE KEY-----\\n«M{b63}»\\n«k{b63}»\\n',
      '-----BEGIN PUBLIC KEY-----\n{b64}\n-----END PUBLIC KEY-----',
      'if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) return parsePkcs8PrivateKeyFromString(pem);',
    ],
  },
  {
    label: 'private-key',
    anchors: ['-----END'],
    pattern: /-----END [A-Z\d ]{0,30}PRIVATE KEY/,
    pieces: bodyBefore,
    examples: ['$ tail -2 key.pem\n«k{b63}»\n-----END PRIVATE KEY-----'],
  },
  {
    label: 'private-key',
    anchors: ['LS0tLS1CRUdJTi'],
    pattern: /LS0tLS1CRUdJTi[A-Za-z\d+/=]{60,}/,
    when: ({ value }) => ENCODED_PRIVATE_KEY.test(value.slice(0, 64)),
    examples: ['tls: «LS0tLS1CRUdJTiBSU0EgUFJJVkFURSBLRVkt{b200}»', 'tls: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0t{b200}'],
  },
  {
    label: 'jwt',
    anchors: ['eyJ'],
    cue: 'pattern',
    pattern: /eyJ[\w-]{10,}(?:\.[\w-]{0,9000}\.[\w-]+(?:\.[\w-]{16,9000}\.[\w-]{16,})?|\.eyJ[\w-]{20,})?/,
    when: ({ value }) => value.includes('.') && value.length >= 48,
    examples: ['with «eyJ{w30}.eyJ{w60}.{w43}».', 'cursor=eyJ{w60}'],
  },
  {
    label: 'url-password',
    anchors: ['://'],
    cue: hasUserInfo,
    // A password may hold an @ of its own, so the last one before the host counts.
    pattern:
      /:\/\/[^\s:/"'`<>\\]{0,100}:(?!\d{1,5}[/?#,)])(?<secret>[^\s"'`<>\\@]{1,300}(?:@[^\s"'`<>\\@/,]{0,60}){0,3})(?=@[\w[$/{-])/,
    when: ({ value }) => isUrlPassword(value),
    examples: [
      'postgres://app:«{a12}»@db.example.com:5432/app',
      'redis://:«p@{a8}»@cache:6379',
      'postgres://user:password@host/db',
      'mysql://root:$DB_PASSWORD@host',
      'http://localhost:5173/@vite/client',
    ],
  },
  {
    // Go's MySQL driver has no scheme.
    label: 'url-password',
    anchors: ['@tcp(', '@unix(', '@cloudsql('],
    pattern: /(?<=\w:(?<password>[^\s:"'`]{1,100}))@(?:tcp|unix|cloudsql)\(/,
    when: ({ groups }) => isUrlPassword(groups.password ?? ''),
    pieces: ({ groups, start }) => [[start - (groups.password?.length ?? 0), start]],
    examples: ['dsn := "app:«{a12}»@tcp(db:3306)/shop"', 'user:password@tcp(host)/db', '"%s:%s@tcp(%s)/%s"'],
  },
  {
    label: 'url-token',
    anchors: ['://'],
    cue: hasUserInfo,
    pattern: /:\/\/(?<secret>[\w-]{20,200})(?=(?::x-oauth-basic|:)?@(?!o\d{1,20}\.ingest)\w)/,
    when: isOpaque,
    examples: ['https://«{h40}»@git.example.com/a.git', 'ssh://continuous-integration@git.example.com'],
  },
  {
    label: 'webhook-url',
    anchors: ['hooks.slack.com/', '/api/webhooks/', '/IncomingWebhook/', 'hooks.zapier.com/'],
    pattern:
      /(?:hooks\.slack\.com\/[a-z]{1,12}(?:\/[A-Z\d]{1,20}){2,3}|\/api\/webhooks\/\d{1,22}|\/IncomingWebhook|hooks\.zapier\.com\/hooks\/catch\/\d{1,12})\/(?<secret>[\w-]{6,})/,
    when: ({ value }) => !isStandIn(value),
    examples: [
      'https://hooks.slack.com/services/T{u10}/B{u10}/«x{a23}»',
      'https://discord.com/api/webhooks/{d19}/«{w68}»',
    ],
  },
  {
    label: 'url-signature',
    anchors: ['sig=', 'signature='],
    pattern: /(?<=[?&;](?:X-Amz-|X-Goog-)?)sig(?:nature)?=(?<secret>[\w%+/=-]{24,})/i,
    when: isOpaque,
    examples: ['https://a.example.net/b?sp=r&sig=«{a43}%3D»&sr=b', 'signature={h64}'],
  },
  {
    label: 'authorization',
    anchors: ['authorization'],
    pattern: header('authorization', /(?:[a-z][\w-]{1,15} {1,3})?(?<secret>[\w+/=.~:|%-]{8,})/),
    when: isOpaque,
    examples: [
      'Authorization: Basic «{b27}=»',
      '{ "authorization": "«{h40}»" }',
      'see {"name":"Authorization","value":"Basic «{a28}»"}',
      'Authorization: Bearer $TOKEN',
      'Authorization: authHeader,',
    ],
  },
  {
    label: 'bearer-token',
    anchors: ['bearer '],
    pattern: /bearer {1,3}(?<secret>[\w+/=.~|%-]{15,}[\w=-])/i,
    when: isOpaque,
    examples: ['send Bearer «{a40}».', 'Use Bearer authentication-scheme'],
  },
  {
    label: 'cookie',
    anchors: ['cookie'],
    pattern: header('cookie', /(?<secret>[\w.-]{1,80}=[^\n\r"'`\\]+)/),
    pieces: sessionCookies,
    examples: ['Cookie: theme=dark; sessionid=«{l32}»; lang=en', 'Set-Cookie: lang=en; Path=/; HttpOnly'],
  },
];
