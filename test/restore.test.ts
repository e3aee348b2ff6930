import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findPiece, listPieces } from '@memscribe/recall/restore';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { diffFiles } from '../packages/adapter-kit/src/index.ts';
import { hunksOf, undo } from '../packages/recall/src/restore/hunks.ts';
import { newArchive, put } from './support/archive.ts';
import { CodexLog } from './support/logs.ts';
import { newProject } from './support/projects.ts';
import { FAKE_TOKEN } from './support/scratch.ts';
import { ENGINES } from './support/stores.ts';

const LONG = Array.from({ length: 30 }, (_, index) => `line ${index + 1}\n`).join('');
const ROLLOUT = '.codex/sessions/2026/01/01/rollout-a.jsonl';

/** The result has the file as it was, and no patch. */
const overwrite = (log, file_path, originalFile, content) =>
  log
    .call('Write', { file_path, content })
    .result('Updated.', { type: 'update', filePath: file_path, originalFile, content, structuredPatch: [] });

const patched = (log, changes) =>
  log.event('patch_apply_end', { call_id: `call${log.records.length}`, success: true, changes });

test('a file and its diff give back the file before it', () => {
  const text = fc.array(fc.constantFrom('a\n', 'b\r\n', '\n', '@@ c\n', '\\ d\n', '-', 'é'), { maxLength: 40 });
  const property = fc.property(text, text, (before, after) => {
    const hunks = hunksOf(diffFiles(before.join(''), after.join('')).unified);
    expect(undo(hunks, after.join(''))).toBe(before.join(''));
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
  expect(undo(hunksOf(diffFiles('a\n', 'b\n').unified), 'another\n')).toBeNull();
});

describe.each(ENGINES)('on %s', (engine) => {
  async function archived() {
    const project = newProject();
    const { store, syncHome } = await newArchive(engine);
    const list = async (path, query) => {
      await syncHome(project.home);
      return listPieces(store, join(project.top, path), query);
    };
    const texts = async (path, query) => (await list(path, query)).pieces.map(({ text }) => text);
    return { ...project, store, list, texts };
  }

  test('gives an overwritten file whole, and of an edit the stretch that it replaced', async () => {
    const { list, texts, save, session, top, home, store } = await archived();
    const file = join(top, 'a.js');
    const log = session('s', 1).user('Work').create(file, LONG);
    overwrite(log, file, `${LONG}no line end`, `${LONG.replace('line 15', 'other')}no line end`);
    log.edit(file, 'kept\none\n\ntwo\nkept too', 'kept\n1\n\n2\nkept too').edit(file, 'only', 'only\nadds');
    log
      .call('Edit', { file_path: file, old_string: 'refused', new_string: 'x' })
      .result('No', 'No', { is_error: true });
    const other = session('o', 2, { cwd: '/elsewhere/else' }).user('Work').edit('/elsewhere/else/a.js', 'foreign', 'x');
    save(log, other, session('t', 3).user('Work').edit(join(home, 'shop/lib/a.js'), 'namesake', 'x'));
    const { pieces } = await list('a.js');
    expect(pieces).toMatchObject([
      { kind: 'removed', text: 'one\n\ntwo\n', lines: 3, line: null },
      { kind: 'overwritten', text: `${LONG}no line end`, lines: 31 },
    ]);
    expect(await findPiece(store, file, pieces[1].id.slice(0, 5))).toEqual(pieces[1]);
    expect(await list('a.js', { limit: 1 })).toMatchObject({ pieces: [pieces[0]], has_more: true });
    expect(await texts('a.js', { since: Date.UTC(2026, 0, 2) })).toEqual([]);
  });

  test("follows an agent's rename to a deleted file, and tells apart the pieces of one edit", async () => {
    const { list, top, home, store } = await archived();
    const [old, file] = [join(top, 'old.js'), join(top, 'src/new.js')];
    const log = new CodexLog({ cwd: top }).prompt('Work');
    const update = (from, to) => ({ type: 'update', unified_diff: diffFiles(from, to).unified });
    patched(log, { [old]: update(LONG, LONG.replace('line 2\n', '').replace('line 28\n', '')) });
    patched(log, { [old]: { ...update('a\n', 'a\nb\n'), move_path: file } });
    patched(log, { [old]: update('a new file of that name\n', 'x\n') });
    patched(log, { [file]: { type: 'delete', content: 'the\r\nend' } });
    put(join(home, ROLLOUT), patched(log, { [file]: { type: 'delete' } }).text);
    const { pieces, unknown } = await list('src/new.js');
    expect(pieces).toMatchObject([
      { kind: 'deleted', text: 'the\r\nend', path: 'src/new.js' },
      { line: 2, text: 'line 2\n', path: 'old.js' },
      { line: 28, text: 'line 28\n', id: `${pieces[1].id}.2` },
    ]);
    expect(unknown).toBe(1);
    expect(await findPiece(store, file, pieces[2].id)).toEqual(pieces[2]);
  });

  test("follows git's renames, staged ones too, and takes a worktree that is gone", async () => {
    const { texts, save, session, top, git } = await archived();
    const worktree = join(top, '.worktrees/fix');
    put(join(top, 'á b.js'), LONG);
    git('add', '.');
    git('commit', '-qm', 'Open');
    save(session('s', 1).user('Work').edit(join(top, 'á b.js'), 'first', 'x'));
    for (const [from, to] of [
      ['á b.js', 'b.js'],
      ['b.js', 'c.js'],
    ]) {
      git('mv', from, to);
      git('commit', '-qm', 'Rename');
    }
    git('mv', 'c.js', 'd.js');
    save(session('t', 2).user('Work').edit(join(top, 'b.js'), 'second', 'x'));
    save(session('w', 3, { cwd: worktree }).user('Work').edit(join(worktree, 'd.js'), 'third', 'x'));
    expect(await texts('d.js')).toEqual(['third\n', 'second\n', 'first\n']);
  });
});

test('the command lists safely, prints exactly, tells of redactions, and writes no file', () => {
  const { run, save, session, top } = newProject();
  const [file, before] = [join(top, 'gone.sh'), '\x1b[31mred\r\n\tlast'];
  save(overwrite(session('s1', 1).user('Work'), file, before, 'new\n').edit(file, `key ${FAKE_TOKEN}`, 'x'));
  const [heading, secret, whole] = run(['restore', 'gone.sh']).stdout.split('\n');
  expect(heading).toMatch(/^ID +WHEN +TOOL +SESSION +WHAT +LINES +BEGINS$/);
  expect(whole).toMatch(/^\w{8} {2}2026-01-01 12:00 {2}claude_code {2}s1 +file overwritten +2 {2}\uFFFD\[31mred$/);
  expect(run(['restore', file, whole.slice(0, 8)])).toEqual({ status: 0, stdout: before, stderr: '' });
  expect(run(['restore', file, secret.slice(0, 8)])).toMatchObject({
    stdout: expect.stringMatching(/^key \[REDACTED:[\w-]+\]\n$/),
    stderr: expect.stringContaining('1 redaction marker'),
  });
  expect(existsSync(file)).toBe(false);
  expect(run(['restore', 'README.md'])).toMatchObject({ status: 0, stderr: expect.stringContaining('found no edit') });
  expect([[file, 'zz'], [], ['.']].map((args) => run(['restore', ...args]).status)).toEqual([1, 2, 2]);
});
