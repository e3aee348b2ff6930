import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sendStore } from '@memscribe/store';
import { beforeAll, describe, expect, test } from 'vitest';
import { nameOf, placeOf } from '../packages/store/src/projects/places.ts';
import { newHome, Talk } from './support/kept-text.ts';
import { CodexLog } from './support/logs.ts';
import { memscribe, scratch, scratchFile } from './support/scratch.ts';
import { ENGINES } from './support/stores.ts';

const NAME = 'example.com/acme/shop';
const root = scratch();
const at = (path) => join(root, path);
const SETTINGS = ['user.name=Test', 'user.email=test@example.com', 'protocol.file.allow=always'];
const git = (folder, ...args) =>
  execFileSync('git', [...SETTINGS.flatMap((each) => ['-c', each]), ...args], { cwd: at(folder), stdio: 'pipe' });

beforeAll(() => {
  for (const name of ['shop', 'clone', 'local', 'shop-old', 'shop/vendor/other']) {
    mkdirSync(at(`${name}/src`), { recursive: true });
    git(name, 'init');
    git(name, 'commit', '--allow-empty', '-m', 'Begin');
  }
  git('shop', 'remote', 'add', 'origin', 'https://me:hunter2pass@example.com/Acme/shop.git');
  git('clone', 'remote', 'add', 'origin', 'git@example.com:acme/shop');
  git('shop', 'submodule', 'add', at('local'), 'lib');
  for (const name of ['shop', 'local']) {
    git(name, 'worktree', 'add', at(`${name}-feature`));
    git(name, 'worktree', 'add', '.claude/worktrees/kept');
    git(name, 'worktree', 'add', '.claude/worktrees/gone');
    rmSync(at(`${name}/.claude/worktrees/gone`), { recursive: true });
    symlinkSync(at(name), at(`link-${name}`));
    symlinkSync(at(`${name}/src`), at(`deep-${name}`));
  }
});

const within = (name) => [
  ...[name, `${name}/src`, `${name}/gone/deeper`, `${name}-feature`, `link-${name}/src`, `deep-${name}`],
  ...[`${name}/.claude/worktrees/kept`, `${name}/.claude/worktrees/gone/src`],
];
const SHOP = [...within('shop'), 'shop/lib', 'clone'];

describe('one repository is one project', () => {
  test.each(SHOP)('%s, by its remote', (folder) => expect(placeOf(at(folder)).project).toBe(NAME));
  test.each(within('local'))('%s, without one', (folder) => expect(placeOf(at(folder)).project).toBe(at('local')));

  test('another repository inside it is not', () => {
    expect(placeOf(at('shop/vendor/other/src')).project).toBe(at('shop/vendor/other'));
  });

  test("the worktree is spelt as the log's paths are", () => {
    expect(placeOf(at('link-shop/src'))).toMatchObject({ worktree: at('link-shop'), repository: at('shop') });
    expect(placeOf(at('shop/.claude/worktrees/kept')).worktree).toBe(at('shop/.claude/worktrees/kept'));
  });

  test.each([
    ['https://hunter2@example.com/acme/shop.git/', NAME],
    ['https://me:p@ss#2@example.com:8443/acme/shop?token=hunter2', NAME],
    ['ssh://git@example.com:22/acme/shop.git', NAME],
    ['gcrypt::https://me:hunter2@example.com/acme/shop', NAME],
    ['https://me:12/hunter2@example.com/acme/shop', null],
    ['/srv/git/shop.git', null],
    ['C:\\git\\shop', null],
  ])('the remote %s is named %s', (remote, name) => expect(nameOf(remote)).toBe(name));
});

describe.each(ENGINES)('projects on %s', (engine) => {
  async function homeWith(folders, options) {
    const home = await newHome(engine, options);
    for (const [index, folder] of folders.entries())
      home.put(new Talk(`s${index}`, { cwd: at(folder) }).turn('Hello.'));
    return home;
  }

  test('a credential in a remote is not stored, from the disk or from a log', async () => {
    const home = await homeWith(SHOP);
    const git = { repository_url: 'https://me:hunter2pass@example.com/acme/shop.git' };
    home.write('.codex/sessions/rollout-a.jsonl', new CodexLog({ cwd: '/gone', git }).prompt('Hello.').text);
    await home.sync();
    expect((await home.sessions()).map(({ project }) => project)).toEqual([...SHOP, 'codex'].map(() => NAME));
    expect(await home.holdersOf('hunter2pass')).toEqual([]);
  });

  test.each([
    ['a folder', at('shop')],
    ['a folder in the home, with a slash', `~/${basename(root)}/shop/`],
    ['a link', at('link-shop')],
    ['a name', NAME],
    ['its owner', 'Example.com/acme/'],
    ['its last part', 'shop'],
    ['a remote', 'git@example.com:acme/shop.git'],
    ['a remote without a scheme', `${NAME}.git`],
  ])('exclude takes %s', async (_, entry) => {
    const home = await homeWith(['shop-old', ...SHOP], { exclude: [entry] });
    await home.sync();
    expect(await home.ids()).toEqual(['s0']);
  });

  test('an excluded subfolder keeps only its own sessions out', async () => {
    const home = await homeWith(['shop', 'shop/src', 'deep-shop'], { exclude: [at('shop/src')] });
    await home.sync();
    expect(await home.ids()).toEqual(['s0']);
  });

  test('a pattern that hides the name of the folder does not let it in', async () => {
    const rules = { redact: { patterns: [{ label: 'client', pattern: 'shop' }] } };
    const home = await homeWith(['local', 'shop/src'], { exclude: [at('shop')], rules });
    await home.sync();
    expect(await home.ids()).toEqual(['s0']);
  });

  test('a subagent that runs elsewhere stays out, until the project is taken off the list', async () => {
    const home = await newHome(engine, { exclude: [NAME] });
    const log = new Talk('a', { cwd: at('shop') }).turn('About zanzibar.');
    const path = home.put(log);
    home.put(log.subagent('1', { cwd: at('local') }).turn('Look at zanzibar.'));
    expect((await home.sync()).tools[0].refused.policy).toBe(2);
    rmSync(path);
    await (await home.open({ exclude: [NAME, 'another'] })).sync();
    expect(await home.holdersOf('zanzibar')).toEqual([]);
    home.put(log);
    await (await home.open({ exclude: ['another'] })).sync();
    expect(await home.ids()).toEqual(['a', 'agent-1@a']);
  });

  test('it holds for a store that is sent, which is not written to', async () => {
    const local = await newHome('sqlite');
    local.put(new Talk('a', { cwd: at('shop') }).turn('Hello.'));
    await local.sync();
    const [before, target] = [await local.dump(), await newHome(engine, { exclude: [NAME] })];
    await sendStore(target.store, local.location, {});
    expect(await target.ids()).toEqual([]);
    expect(await local.dump()).toBe(before);
  });

  test('added later, it keeps what is stored and takes no more, until it is taken off', async () => {
    const home = await newHome(engine);
    const log = new Talk('a', { cwd: at('shop') }).turn('One.');
    home.put(log);
    await home.sync();
    home.grow(log, 'Two.');
    home.put(log.subagent('1', { cwd: at('local') }).turn('Three.'));
    await (await home.open({ exclude: [NAME] })).sync();
    expect(await home.prompts()).toEqual(['One.']);
    await home.sync();
    expect(await home.prompts()).toEqual(['One.', 'Two.', 'Three.']);
  });
});

describe('memscribe.toml', () => {
  test('its exclude list reaches the store', async () => {
    const home = await newHome('sqlite');
    home.write('.config/memscribe/memscribe.toml', '\uFEFFexclude = ["~/privé"]\r\n');
    home.put(new Talk('a', { cwd: join(home.home, 'privé'.normalize('NFD')) }).turn('Hello.'));
    const { stdout } = memscribe(['sync', '--db', home.location], { env: { HOME: home.home } });
    expect(stdout).toContain('1 left out');
    expect(await home.ids()).toEqual([]);
  });

  test.each([' ', './shop', '~/work/*', '$HOME/shop'])('the entry %j, which could never match, is refused', (entry) => {
    const config = scratchFile(`exclude = ["${entry}"]`, 'memscribe.toml');
    const { status, stderr } = memscribe(['sync', '--config', config], { env: { HOME: scratch() } });
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining('exclude[0]') });
  });
});
