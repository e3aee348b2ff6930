// GitHub's REST API as its "best practices" ask: one request at a time, conditional, and none while a limit holds.
import { setTimeout as sleep } from 'node:timers/promises';
import { isJsonObject, type Json, type JsonObject, tryParseJson } from '@memscribe/core';
import { DiskCache } from './disk-cache.ts';

export interface Listing {
  items: JsonObject[];
  /** Why they may be old or incomplete. */
  problem: string | null;
}

export interface ApiSettings {
  base: string;
  token: string | null;
  cacheFolder: string;
  /** What is kept of an item. Nothing else reaches the disk. */
  keep(item: JsonObject): JsonObject;
  now(): number;
}

export const PER_PAGE = 100;
const MOST_PAGES = 10;
const MOST_REQUESTS_A_PAGE = 5;
const MOST_BYTES = 32 << 20;
const [MINUTE, HOUR] = [60_000, 3_600_000];
/** A person is waiting, so a longer pause ends the fetching. */
const LONGEST_PAUSE = 3000;
const TIMEOUT = 15_000;
const LIMIT = 'rate limit';

const objectsIn = (value: Json | undefined): JsonObject[] => [value ?? null].flat().filter(isJsonObject);

export class GitHubApi {
  readonly #settings: ApiSettings;
  readonly #cache: DiskCache;
  #limit: { until: number; strikes: number };
  /** Why no more is asked in this run. */
  #broken: string | null = null;

  constructor(settings: ApiSettings) {
    this.#settings = settings;
    this.#cache = new DiskCache(settings.cacheFolder, `${settings.base} ${settings.token}`);
    const { until, strikes } = this.#cache.get(LIMIT);
    this.#limit = { until: Number(until) || 0, strikes: Number(strikes) || 0 };
  }

  /** The object at `path`, or those of all its pages. Never rejects. */
  async list(path: string): Promise<Listing> {
    const listing: Listing = { items: [], problem: null };
    let url: Json | undefined = `${this.#settings.base}${path}`;
    for (let count = 0; typeof url === 'string'; count++) {
      if (count === MOST_PAGES) return { ...listing, problem: `only the first ${MOST_PAGES} pages were read` };
      let page = this.#cache.get(url);
      const age = this.#settings.now() - Number(page.at);
      try {
        if (!(age >= 0 && age < HOUR)) {
          page = { ...(await this.#fetch(url, page)), at: this.#settings.now() };
          this.#cache.set(url, page);
        }
        if (page.isMissing) listing.problem ??= 'not found, or private to the token in GH_TOKEN or GITHUB_TOKEN';
      } catch (error) {
        listing.problem ??= (error as Error).message;
      }
      listing.items = listing.items.concat(objectsIn(page.items));
      url = page.next;
    }
    return listing;
  }

  async #fetch(first: string, cached: JsonObject): Promise<JsonObject> {
    // A full last page stays the same when another begins after it.
    const etag = cached.next || objectsIn(cached.items).length < PER_PAGE ? cached.etag : null;
    for (let url = first, count = 0; count < MOST_REQUESTS_A_PAGE; count++) {
      const { status, headers, text } = await this.#request(url, typeof etag === 'string' ? etag : null);
      if (this.#noteLimit(status, headers, text)) continue;
      if (status === 304) return cached;
      if (status === 404 || status === 410) return { isMissing: true };
      const location = headers.get('location');
      if (status >= 300 && status < 400 && location) {
        url = new URL(location, url).href;
        continue;
      }
      if (status === 401) this.#broken = 'GitHub refused the token in GH_TOKEN or GITHUB_TOKEN';
      const body = status === 200 ? tryParseJson(text) : undefined;
      if (body === undefined) throw new Error(this.#broken ?? `GitHub gave no usable answer (status ${status})`);
      const next = /<([^<>]+)>; ?rel="next"/.exec(headers.get('link') ?? '')?.[1];
      const items = objectsIn(body).map(this.#settings.keep);
      return { etag: headers.get('etag'), next: next ? new URL(next, url).href : null, items };
    }
    this.#broken = 'GitHub kept redirecting or refusing';
    throw new Error(this.#broken);
  }

  async #request(url: string, etag: string | null): Promise<{ status: number; headers: Headers; text: string }> {
    const { base, token, now } = this.#settings;
    if (this.#broken) throw new Error(this.#broken);
    if (new URL(url).origin !== new URL(base).origin) throw new Error('GitHub named another host, which was not asked');
    const pause = this.#limit.until - now();
    if (pause > LONGEST_PAUSE)
      throw new Error(`GitHub's rate limit holds until ${new Date(this.#limit.until).toJSON()}`);
    if (pause > 0) await sleep(pause);
    const headers = {
      accept: 'application/vnd.github+json',
      'user-agent': 'memscribe',
      ...(token && { authorization: `Bearer ${token}` }),
      ...(etag && { 'if-none-match': etag }),
    };
    try {
      const response = await fetch(url, { headers, redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT) });
      return { status: response.status, headers: response.headers, text: await textOf(response) };
    } catch {
      // The error's own words can quote a header.
      this.#broken = `no answer from ${new URL(base).host}`;
      throw new Error(this.#broken);
    }
  }

  /** Whether the request was refused for a limit. The last one that is allowed starts the wait too. */
  #noteLimit(status: number, headers: Headers, text: string): boolean {
    const now = this.#settings.now();
    const after = Number(headers.get('retry-after') ?? Number.NaN) * 1000;
    const isSpent = headers.get('x-ratelimit-remaining') === '0';
    const isRefused = status === 429 || (status === 403 && (after >= 0 || isSpent || /rate limit/i.test(text)));
    if (!isRefused && !isSpent && this.#limit.strikes === 0) return false;
    const reset = isSpent ? Number(headers.get('x-ratelimit-reset')) * 1000 - now : Number.NaN;
    const told = [after, reset].filter((wait) => wait >= 0);
    const wait = told.length > 0 ? Math.max(...told) : isRefused ? MINUTE * 2 ** this.#limit.strikes : 0;
    this.#limit = { until: now + Math.min(wait, 24 * HOUR), strikes: isRefused ? this.#limit.strikes + 1 : 0 };
    this.#cache.set(LIMIT, this.#limit);
    return isRefused;
  }
}

async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > MOST_BYTES) return '';
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
