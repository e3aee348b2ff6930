import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { blame, historyOf, introducedBy, linksOf, openRepository, pathIn } from '@memscribe/recall/git';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { scratch } from './support/scratch.ts';

afterEach(() => vi.unstubAllEnvs());

function checkout(top = realpathSync(scratch())) {
  const dates = { GIT_AUTHOR_DATE: '2020-01-01T00:00:00Z', GIT_COMMITTER_DATE: '2026-03-02T10:30:00+01:00' };
  const settings = ['-c', 'user.name=Ada', '-c', 'user.email=ada@example.com', '-c', 'protocol.file.allow=always'];
  const options = { cwd: top, env: { PATH: process.env.PATH, HOME: top, ...dates }, stdio: 'pipe' };
  const git = (...args) => String(execFileSync('git', [...settings, ...args], options)).trim();
  const write = (files) => {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(top, name)), { recursive: true });
      if (text === null) rmSync(join(top, name));
      else writeFileSync(join(top, name), text);
    }
  };
  const commit = (message, files, ...more) => {
    write(files);
    git('add', '-A');
    git('commit', '-m', message, ...more);
  };
  if (!existsSync(join(top, '.git'))) git('init', '-b', 'main');
  return { top, git, write, commit };
}

const blamed = async ({ top }, path, range) => blame(await openRepository(top), path, range);
const subjects = ({ lines }) => lines.map(({ last }) => last?.commit.subject ?? null);
async function introductions(repo, path, range) {
  const found = await blamed(repo, path, range);
  const { introduced } = await introducedBy(await openRepository(repo.top), found);
  return found.lines.map(({ line }) => introduced.get(line)?.commit.subject ?? null);
}

describe('openRepository', () => {
  it('finds the top and the remote from a subfolder and a worktree, without git', async () => {
    const repo = checkout();
    repo.commit('Start', { 'src/a.ts': 'a\n' });
    repo.git('remote', 'add', 'fork', 'git@github.com:ada/shop.git');
    repo.git('remote', 'add', 'origin', 'https://ada:hunter2@github.com/Acme/Shop.git');
    const tree = join(realpathSync(scratch()), 'tree');
    repo.git('worktree', 'add', tree);
    vi.stubEnv('PATH', scratch());
    const remote = { forge: 'github', site: 'https://github.com', path: 'Acme/Shop' };
    const opened = await openRepository(join(repo.top, 'src/gone/b.ts'));
    expect(opened).toEqual({ top: repo.top, filters: [], remote });
    expect(pathIn(opened, join(repo.top, 'src/a.ts'))).toBe('src/a.ts');
    expect(await openRepository(tree)).toEqual({ top: tree, filters: [], remote });
    expect(await blamed(repo, 'src/a.ts')).toMatchObject({ problem: 'git is not installed', lines: [{ last: null }] });
    expect(await openRepository(scratch())).toBeNull();
  });

  it('takes a submodule for a repository of its own', async () => {
    const [outer, inner] = [checkout(), checkout()];
    inner.commit('Inner', { 'a.ts': 'a\n' });
    outer.git('submodule', 'add', inner.top, 'lib');
    const lib = checkout(join(outer.top, 'lib'));
    lib.git('remote', 'set-url', 'origin', 'ssh://git@gitlab.example.com:2222/a/b/lib.git');
    const remote = { forge: 'gitlab', site: 'https://gitlab.example.com', path: 'a/b/lib' };
    expect(await openRepository(join(lib.top, 'a.ts'))).toMatchObject({ top: lib.top, remote });
    expect(subjects(await blamed(lib, 'a.ts'))).toEqual(['Inner']);
  });
});

describe('blame', () => {
  it.each(['a b.ts', 'é "x"\t\n.ts', '-L1', ':(top)*.ts'])('follows a rename from and to %j', async (name) => {
    const repo = checkout();
    repo.commit('Start', { [name]: '\uFEFFone\r\ntwo\r\n' });
    repo.commit('Rename', { [name]: null, [`${name}2`]: '\uFEFFone\r\ntwo\r\n' });
    repo.write({ [`${name}2`]: '\uFEFFone\r\nnew\r\ntwo\r\n' });
    const commit = {
      sha: repo.git('rev-parse', 'HEAD^'),
      subject: 'Start',
      author: 'Ada',
      committed_at: '2026-03-02T09:30:00Z',
    };
    expect((await blamed(repo, `${name}2`)).lines).toEqual([
      { line: 1, text: 'one', last: { commit, path: name, line: 1 } },
      { line: 2, text: 'new', last: null },
      { line: 3, text: 'two', last: { commit, path: name, line: 2 } },
    ]);
    expect(subjects(await blamed(repo, `${name}2`, { from: 3, to: 99 }))).toEqual(['Start']);
    expect(subjects(await blamed(repo, `${name}2`, { from: 4, to: 4 }))).toEqual([]);
    repo.commit('Format', { [`${name}2`]: '  one;\n  two;\n' });
    expect(await introductions(repo, `${name}2`)).toEqual(['Start', 'Start']);
  });

  it('has no commit and no problem before the first commit, or for an untracked file', async () => {
    const repo = checkout();
    repo.write({ 'a.ts': 'a\n' });
    expect(await blamed(repo, 'a.ts')).toMatchObject({ problem: null, lines: [{ last: null }] });
    expect(await introductions(repo, 'a.ts')).toEqual([null]);
    expect(await historyOf(await openRepository(repo.top), 'a.ts')).toMatchObject({ commits: 0, authors: [] });
    repo.commit('Start', {});
    repo.write({ 'b.ts': 'b' });
    expect(await blamed(repo, 'b.ts')).toMatchObject({ problem: null, lines: [{ text: 'b', last: null }] });
  });

  it("is not led elsewhere by a hook's variables", async () => {
    const repo = checkout();
    repo.commit('Start', { 'a.ts': 'a\n' });
    vi.stubEnv('GIT_DIR', join(checkout().top, '.git'));
    expect(subjects(await blamed(repo, 'a.ts'))).toEqual(['Start']);
  });
});

describe("a repository's config", () => {
  it.each([
    ['[diff "x"]\ntextconv = PROGRAM', ['blame', 'a.ts']],
    ['[diff "x"]\ncommand = PROGRAM', ['diff']],
    ['[diff]\nexternal = PROGRAM', ['diff']],
    ['[core]\nfsmonitor = PROGRAM', ['status']],
    ['[filter "x"]\nclean = PROGRAM\nrequired', ['blame', 'a.ts']],
    ['[include]\npath = more', ['blame', 'a.ts']],
    ['[log]\nshowSignature\n[gpg]\nprogram = PROGRAM', ['log']],
  ])('starts no program with %j, as plain git does', async (config, plain) => {
    const repo = checkout();
    repo.commit('Start', { 'a.ts': 'one\n', '.gitattributes': '* diff=x filter=x\n' });
    repo.commit('More', { 'a.ts': '  one\ntwo\n' });
    const signature = 'gpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----';
    repo.write({ '.git/signed': repo.git('cat-file', 'commit', 'HEAD').replace('\n\n', `\n${signature}\n\n`) });
    repo.git('update-ref', 'HEAD', repo.git('hash-object', '-w', '-t', 'commit', '.git/signed'));
    const program = join(repo.top, '.git/program');
    writeFileSync(program, '#!/bin/sh\ntouch "$0.ran"\n', { mode: 0o755 });
    repo.write({ 'a.ts': '  one\ntwo\nthree\n', '.git/more': `[filter "x"]\nclean = ${program}\n` });
    appendFileSync(
      join(repo.top, '.git/config'),
      `${config.replace('PROGRAM', program)}\n[blame]\nignoreRevsFile = gone\n`,
    );

    expect(await introductions(repo, 'a.ts')).toEqual(['Start', 'More', null]);
    expect((await historyOf(await openRepository(repo.top), 'a.ts')).commits).toBe(2);
    expect(existsSync(`${program}.ran`)).toBe(false);
    repo.git('config', '--unset', 'blame.ignoreRevsFile');
    repo.git(...plain);
    expect(existsSync(`${program}.ran`)).toBe(true);
  });

  it('fetches nothing that a partial clone lacks', async () => {
    const source = checkout();
    source.commit('Start', { 'a.ts': 'one\n' });
    source.commit('More', { 'a.ts': 'one\ntwo\n' });
    source.git('config', 'uploadpack.allowFilter', 'true');
    const top = join(realpathSync(scratch()), 'clone');
    source.git('clone', '--filter=blob:none', `file://${source.top}`, top);
    const clone = checkout(top);
    expect((await blamed(clone, 'a.ts')).problem).not.toBeNull();
    expect(clone.git('rev-list', '--objects', '--missing=print', 'HEAD')).toMatch(/^\?/m);
  });
});

describe('introducedBy', () => {
  const POOL = "const pool = new Pool({ host: 'orders-db', max: 20, idle: 30000 });\n";
  const WRAPPED = 'const pool = new Pool({\n  host: "orders-db",\n  max: 20,\n  idle: 30000,\n});\n';
  const BACKOFF = 'function backoff(attempt) {\n  return Math.min(2 ** attempt * 100, 5000);\n}\n';

  it('sees through a formatter, committed or not, and stops at a changed value', async () => {
    const repo = checkout();
    repo.commit('Pool\n\nCloses #4', { 'db.ts': POOL });
    repo.write({ 'db.ts': WRAPPED });
    expect(await introductions(repo, 'db.ts')).toEqual(Array(5).fill('Pool'));
    repo.commit('Format', {});
    repo.commit('More', { 'db.ts': WRAPPED.replace('20', '200') });
    expect(await introductions(repo, 'db.ts')).toEqual(['Pool', 'Pool', 'More', 'Pool', 'Pool']);
    const { messages } = await introducedBy(
      await openRepository(repo.top),
      await blamed(repo, 'db.ts', { from: 2, to: 2 }),
    );
    expect([...messages.values()]).toEqual(['Format', 'Pool\n\nCloses #4']);
  });

  it('follows a function into other files, old and new, but not a copy or a lone brace', async () => {
    const repo = checkout();
    repo.commit('Retry', { 'retry.ts': `${POOL}${BACKOFF}`, 'old.ts': 'if (a) {\n}\n' });
    repo.commit('Config', { 'config.ts': 'const size = 1;\n' });
    repo.commit('Fold', { 'retry.ts': POOL, 'config.ts': `const size = 1;\n${BACKOFF}` });
    repo.commit('Split', {
      'config.ts': 'const size = 1;\n',
      'old.ts': null,
      'new.ts': `${BACKOFF}${POOL}class B {\n}\n`,
    });
    expect(await introductions(repo, 'new.ts')).toEqual(['Retry', 'Retry', 'Retry', 'Split', 'Split', 'Split']);
  });

  it('takes a shortened line for new text', async () => {
    const repo = checkout();
    repo.commit('Start', { 'a.ts': 'return totalOfAllPricesInTheCart + shipping\n' });
    repo.commit('Shorten', { 'a.ts': 'return totalOfAllPricesInTheCart\n' });
    expect(await introductions(repo, 'a.ts')).toEqual(['Shorten']);
  });

  it('has the message of a merge that wrote a line', async () => {
    const repo = checkout();
    repo.commit('Start', { 'a.ts': 'a\n' });
    repo.git('checkout', '-b', 'side');
    repo.commit('Side', { 'b.ts': 'b\n' });
    repo.git('checkout', 'main');
    repo.git('merge', '--no-ff', '--no-commit', 'side');
    repo.commit('Merge\n\nSee #2', { 'a.ts': 'merged\n' });
    const { messages } = await introducedBy(await openRepository(repo.top), await blamed(repo, 'a.ts'));
    expect([...messages.values()]).toEqual(['Merge\n\nSee #2']);
  });
});

it('historyOf counts authors through a rename, and companions outside sweeps', async () => {
  const repo = checkout();
  const sweep = (text) => Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`all/${n}`, text]));
  repo.commit('Start', { 'old.ts': 'a\n', ...sweep('1') });
  repo.commit('Two', { 'old.ts': 'b\n', 'a test.ts': '1', gone: '1', once: '1' }, '--author=Bo <bo@example.com>');
  repo.commit('Three', { 'old.ts': 'c\n', 'a test.ts': '2', gone: null });
  repo.commit('Rename', { 'old.ts': null, 'new.ts': 'c\n', ...sweep('2') });
  expect(await historyOf(await openRepository(repo.top), 'new.ts')).toEqual({
    commits: 4,
    isComplete: true,
    authors: [
      { name: 'Ada', commits: 3 },
      { name: 'Bo', commits: 1 },
    ],
    changedWith: [{ path: 'a test.ts', commits: 2 }],
  });
});

describe('linksOf', () => {
  const HUB = 'git@github.com-work:acme/shop.git';
  it.each([
    [
      HUB,
      'Fix #7 (#41)\n\nGH-8, other/lib#9. Again #41',
      [
        'github.com/acme/shop/pull/41',
        'github.com/acme/shop/issues/7',
        'github.com/acme/shop/issues/8',
        'github.com/other/lib/issues/9',
      ],
    ],
    [HUB, 'Merge pull request #5 from ada/fix', ['github.com/acme/shop/pull/5']],
    [HUB, 'See #3 and <https://u:pw@github.com/acme/shop/pull/3/files>', ['github.com/acme/shop/pull/3']],
    [HUB, 'Use #000, #12ab, &#39; `#4` a#5 !6 src/db/pool.ts#12 ../..#1 https://example.com/a#7', []],
    [
      'https://oauth2:pw@gitlab.com/a/b/c.git',
      'Fix (#2)\n\nSee merge request a/b/c!3',
      ['gitlab.com/a/b/c/-/issues/2', 'gitlab.com/a/b/c/-/merge_requests/3'],
    ],
    ['git@bitbucket.org:a/b.git', 'Merged in fix (pull request #2)', ['bitbucket.org/a/b/pull-requests/2']],
    ['https://codeberg.org/a/b', "Merge pull request 'Fix' (#2) from fix into main", ['codeberg.org/a/b/pulls/2']],
    ['https://pw@git.example.com:8443/a/b.git?token=pw', 'Closes: #2', ['git.example.com:8443/a/b/issues/2']],
    ['https://ada:p/w@github.com/a/b.git', 'Fix #2', [null]],
    ['/srv/git/shop.git', 'Fix #2, https://github.com/a/b/issues/2.', [null, 'github.com/a/b/issues/2']],
  ])('with the remote %s reads %j', async (url, message, urls) => {
    const repo = checkout();
    repo.git('remote', 'add', 'origin', url);
    const links = linksOf(message, (await openRepository(repo.top)).remote);
    expect(links.map((link) => link.url)).toEqual(urls.map((each) => each && `https://${each}`));
    expect(JSON.stringify(links)).not.toContain('pw');
  });
});
