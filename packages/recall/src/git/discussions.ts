import { isJsonObject, type Json, type JsonObject, MemscribeError } from '@memscribe/core';
import type { GitHubApi } from './github-api.ts';
import type { Link } from './links.ts';

/** Anyone can write this text. It is redacted, and as untrusted as a transcript's. */
export interface Post {
  author: string | null;
  created_at: string | null;
  body: string;
}

export interface Discussion extends Post {
  /** That of its link. */
  url: string;
  kind: Link['kind'];
  /** Null where it could not be fetched. */
  title: string | null;
  state: string | null;
  /** With a pull request's reviews and their comments, the oldest first. */
  comments: Post[];
  /** Why it is missing, old or incomplete. */
  problem: string | null;
}

export interface DiscussionOptions {
  /** A folder for this cache alone. It is made if need be. */
  cacheFolder: string;
  redactor: { text(text: string): string };
  /** For `GH_TOKEN`, `GITHUB_TOKEN`, `GITHUB_API_URL` and `GITHUB_SERVER_URL`. */
  env: Readonly<Record<string, string | undefined>>;
  now?: () => number;
}

const MOST_FETCHED = 20;
const LOOPBACK = /^(?:localhost|127\.0\.0\.1|\[::1\])$/;

/** One for each distinct link that has a URL. Only the environment says which host is asked, never a link. */
export async function fetchDiscussions(links: readonly Link[], options: DiscussionOptions): Promise<Discussion[]> {
  const { cacheFolder, redactor, env, now = Date.now } = options;
  const base = baseOf(env.GITHUB_API_URL || 'https://api.github.com');
  const site = ((env.GITHUB_API_URL && env.GITHUB_SERVER_URL) || 'https://github.com').replace(/\/$/, '').toLowerCase();
  const token = (env.GH_TOKEN || env.GITHUB_TOKEN)?.trim() || null;
  const redact = (value: Json | undefined): string | null => (typeof value === 'string' ? redactor.text(value) : null);
  const { GitHubApi, PER_PAGE } = await import('./github-api.ts');
  const api = new GitHubApi({ base, token, cacheFolder, now, keep: (item) => kept(item, redact) });

  const discussions = new Map<string, Discussion>();
  let fetched = 0;
  for (const { url, remote, kind, number } of links) {
    if (url === null || remote === null || discussions.has(url)) continue;
    const blank = { url, kind, title: null, state: null, author: null, created_at: null, body: '', comments: [] };
    const path = `/repos/${remote.path}`;
    let found: Partial<Discussion>;
    if (remote.site !== site || !/^[\w-]+\/(?!\.+$)[\w.-]+$/.test(remote.path)) found = { problem: `not on ${site}` };
    else if (++fetched > MOST_FETCHED) found = { problem: `only ${MOST_FETCHED} are fetched at a time` };
    else
      found = await read(
        api,
        (section, rest) => `${path}/${section}/${number}${rest && `/${rest}?per_page=${PER_PAGE}`}`,
        redact,
      );
    discussions.set(url, { ...blank, problem: null, ...found });
  }
  return [...discussions.values()];
}

type Redact = (value: Json | undefined) => string | null;

function baseOf(given: string): string {
  const url = URL.canParse(given) ? new URL(given) : null;
  if (url?.protocol === 'https:' || (url?.protocol === 'http:' && LOOPBACK.test(url.hostname)))
    return url.origin + url.pathname.replace(/\/$/, '');
  throw new MemscribeError('invalid_option', 'GITHUB_API_URL must be an https URL');
}

function kept(
  { title, state, user, created_at, submitted_at, body, comments, pull_request }: JsonObject,
  redact: Redact,
): JsonObject {
  return {
    title: redact(title),
    state: isJsonObject(pull_request) && pull_request.merged_at ? 'merged' : redact(state),
    author: isJsonObject(user) ? redact(user.login) : null,
    created_at: redact(created_at ?? submitted_at),
    body: redact(body),
    hasComments: comments !== 0,
    isPull: isJsonObject(pull_request),
  };
}

/** To the API a pull request is an issue with more to it. What is cached is redacted again, by today's rules. */
async function read(
  api: GitHubApi,
  pathOf: (section: string, rest: string) => string,
  redact: Redact,
): Promise<Partial<Discussion>> {
  const post = (item: JsonObject): Post => ({
    author: redact(item.author),
    created_at: redact(item.created_at),
    body: redact(item.body) ?? '',
  });
  const head = await api.list(pathOf('issues', ''));
  const [issue] = head.items;
  if (!issue) return { problem: head.problem ?? 'GitHub gave no usable answer' };
  const paths = issue.hasComments ? [pathOf('issues', 'comments')] : [];
  if (issue.isPull) paths.push(pathOf('pulls', 'reviews'), pathOf('pulls', 'comments'));
  const listings = [];
  for (const path of paths) listings.push(await api.list(path));
  const comments = listings.flatMap(({ items }) => items.map(post)).filter(({ body }) => body !== '');
  return {
    ...post(issue),
    kind: issue.isPull ? 'pull_request' : 'issue',
    title: redact(issue.title),
    state: redact(issue.state),
    comments: comments.sort((a, b) => Date.parse(a.created_at ?? '') - Date.parse(b.created_at ?? '') || 0),
    problem: [head, ...listings].find(({ problem }) => problem !== null)?.problem ?? null,
  };
}
