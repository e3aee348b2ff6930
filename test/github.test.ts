import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { fetchDiscussions, linksOf } from '@memscribe/recall/git';
import { expect, it, onTestFinished } from 'vitest';
import { Redactor } from '../packages/redact/src/index.ts';
import { FAKE_TOKEN, scratch } from './support/scratch.ts';

const SHOP = { forge: 'github', site: 'https://github.com', path: 'acme/shop' };
const ISSUE = { title: 'Slow', state: 'open', user: { login: 'ada' }, body: null, comments: 0 };
const START = Date.parse('2026-03-02T10:00:00Z');
const [MINUTE, HOUR] = [60_000, 3_600_000];

/** `answer` gives `[status, body, headers]` for a request. */
async function github(answer) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request);
    const [status, body = {}, headers = {}] = answer(request, asked.length);
    response.writeHead(status, headers).end(status === 304 ? undefined : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const base = `http://127.0.0.1:${server.address().port}`;
  const cacheFolder = join(scratch(), 'github');
  const fetch = (message, later = 0, env = {}) =>
    fetchDiscussions(linksOf(message, SHOP), {
      cacheFolder,
      redactor: new Redactor(),
      env: { GITHUB_API_URL: base, GH_TOKEN: 'dummy', ...env },
      now: () => START + later,
    });
  return { asked, base, cacheFolder, fetch };
}

it("pages through a pull request's discussion, and keeps it redacted and private", async () => {
  const said = (day, body) => ({ user: { login: 'bo' }, created_at: `2026-01-0${day}T00:00:00Z`, body });
  const pages = {
    '/repos/acme/shop/issues/1': [301, {}, { location: '/repositories/7/issues/1' }],
    '/repositories/7/issues/1': [
      200,
      { ...ISSUE, body: `Use ${FAKE_TOKEN}`, comments: 2, pull_request: { merged_at: 'x' } },
    ],
    '/repos/acme/shop/issues/1/comments?per_page=100': [
      200,
      [said(1, 'one')],
      { link: '</last>; rel="last", </after>; rel="next"' },
    ],
    '/after': [200, [said(4, 'four')]],
    '/repos/acme/shop/pulls/1/reviews?per_page=100': [
      200,
      [{ submitted_at: '2026-01-02T00:00:00Z', user: null, body: 'two' }, said(2, '')],
    ],
    '/repos/acme/shop/pulls/1/comments?per_page=100': [200, [said(3, 'three')]],
  };
  const { asked, cacheFolder, fetch } = await github(({ url }) => pages[url]);
  const [found] = await fetch('Fix #1');
  expect(found).toMatchObject({ kind: 'pull_request', title: 'Slow', state: 'merged', author: 'ada', problem: null });
  expect(found.body).toMatch(/^Use \[REDACTED:/);
  expect(found.comments.map(({ body }) => body)).toEqual(['one', 'two', 'three', 'four']);
  expect(asked.map(({ headers }) => headers.authorization)).toEqual(Array(6).fill('Bearer dummy'));
  expect(await fetch('Fix #1')).toEqual([found]);
  expect(asked).toHaveLength(6);
  expect(statSync(cacheFolder).mode & 0o777).toBe(0o700);
  for (const file of readdirSync(cacheFolder).map((name) => join(cacheFolder, name))) {
    expect(statSync(file).mode & 0o777).toBe(0o600);
    expect(readFileSync(file, 'utf8')).not.toMatch(new RegExp(`dummy|${FAKE_TOKEN}`));
  }
});

it('asks again by ETag after an hour, falls back on the cache, and shares it with no other token', async () => {
  const answers = [[200, ISSUE, { etag: '"a"' }], [304], [500], [404]];
  const { asked, fetch } = await github((_, count) => answers[count - 1]);
  const first = await fetch('#1');
  expect(await fetch('#1', HOUR)).toEqual(first);
  expect(await fetch('#1', 2 * HOUR)).toMatchObject([{ title: 'Slow', problem: expect.stringContaining('500') }]);
  expect(await fetch('#1', HOUR, { GH_TOKEN: '' })).toMatchObject([
    { title: null, problem: expect.stringContaining('not found') },
  ]);
  expect(asked.map(({ headers }) => headers['if-none-match'])).toEqual([undefined, '"a"', '"a"', undefined]);
  expect(asked[3].headers.authorization).toBeUndefined();
});

const SPENT = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String((START + 10 * MINUTE) / 1000) };
it.each([
  ['the primary limit', [403, {}, SPENT], 10 * MINUTE],
  ['the last request that is allowed', [200, ISSUE, SPENT], 10 * MINUTE],
  ['retry-after', [429, {}, { 'retry-after': '120' }], 2 * MINUTE],
  ['a secondary limit without headers', [403, { message: 'You have exceeded a secondary rate limit.' }], MINUTE],
])('asks nothing after %s until it is over, in later runs too', async (_, first, wait) => {
  const { asked, fetch } = await github((_request, count) => (count === 1 ? first : [200, ISSUE]));
  expect((await fetch('#1 #2'))[1].problem).toContain(new Date(START + wait).toJSON());
  await fetch('#2', wait - 5000);
  expect(asked).toHaveLength(1);
  expect(await fetch('#2', wait)).toMatchObject([{ title: 'Slow', problem: null }]);
});

it('doubles the wait when a secondary limit goes on, and sits out a short one', async () => {
  const stubborn = await github(() => [429]);
  await stubborn.fetch('#1');
  expect((await stubborn.fetch('#1', MINUTE))[0].problem).toContain(new Date(START + 3 * MINUTE).toJSON());
  const brief = await github((_, count) => (count === 1 ? [429, {}, { 'retry-after': '0' }] : [200, ISSUE]));
  expect(await brief.fetch('#1')).toMatchObject([{ title: 'Slow', problem: null }]);
});

it('asks no host that a message, a redirect or a Link header names', async () => {
  const other = await github(() => [200, ISSUE]);
  const { fetch } = await github(({ url }) => {
    if (url.endsWith('/1')) return [302, {}, { location: `${other.base}/x` }];
    return url.endsWith('/2') ? [200, { ...ISSUE, comments: 1 }] : [200, [], { link: `<${other.base}/x>; rel="next"` }];
  });
  const problems = (await fetch(`#1 #2 ${other.base}/a/b/issues/3`)).map(({ problem }) => problem);
  expect(problems).toEqual([...Array(2).fill(expect.stringContaining('another host')), 'not on https://github.com']);
  expect(other.asked).toEqual([]);
});

it('ends on pages that never do, and on a refused token', async () => {
  const endless = await github(({ url }, count) =>
    url.endsWith('/1') ? [200, { ...ISSUE, comments: 1 }] : [200, [], { link: `</p${count}>; rel="next"` }],
  );
  expect((await endless.fetch('#1'))[0].problem).toContain('first 10 pages');
  const refusing = await github(() => [401]);
  expect((await refusing.fetch('#1 #2'))[1].problem).toContain('refused the token');
  expect(refusing.asked).toHaveLength(1);
});
