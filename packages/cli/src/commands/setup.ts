import { resolve } from 'node:path';
import { isShared } from '@memscribe/store';
import { isConfirmed } from '../archive/ask.ts';
import { STORE_OPTIONS, type StoreArguments } from '../archive/open-archive.ts';
import { parseArguments, UsageError } from '../command.ts';
import { loadConfig } from '../config.ts';
import { counted, warn } from '../output.ts';
import { findAgents } from '../setup/agents.ts';
import { addHooks, hookCommand, removeHooks } from '../setup/hooks.ts';
import { Plan } from '../setup/plan.ts';
import { print } from '../stdout.ts';
import { printable } from '../terminal.ts';

export const help: string = `Have Claude Code and Codex call "memscribe hook", so that each session is stored as it goes.
It shows the change and asks first. Your other settings stay as they are.

Usage: memscribe setup [OPTIONS]

Options:
  --undo         Take the hooks out again
  --yes          Do not ask
  --db STORE     The store that the hook uses (default: the one that sync would use)
  --config FILE  The rules that the hook uses (default: memscribe.toml in your config folder)
`;

const say = (lines: readonly string[]): Promise<void> => print(lines.map((line) => `${printable(line)}\n`).join(''));

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    undo: { type: 'boolean' },
    yes: { type: 'boolean', short: 'y' },
    ...STORE_OPTIONS,
  });
  if (positionals.length > 0) throw new UsageError('setup takes only options: it finds the agents itself; see --help');
  const command = values.undo ? null : hookCommand(await hookOptions(values));
  const agents = findAgents();
  if (agents.length === 0) {
    await say(['Found neither Claude Code nor Codex. For the other tools, keep "memscribe watch" running.']);
    return 0;
  }
  const plan = new Plan();
  for (const { hooksPath } of agents)
    plan.edit(hooksPath, (file) => (command === null ? removeHooks(file) : addHooks(file, command)));
  const refusals = plan.problems.splice(0);
  refusals.forEach(warn);

  const { files } = plan;
  await say(files.flatMap(({ path, preview }) => [path, ...preview.map((line) => `  ${line}`), '']));
  if (files.length === 0) {
    if (refusals.length === 0) await say([`Nothing to change: the hook is ${values.undo ? 'not' : 'already'} set up.`]);
  } else if (values.yes || (await isConfirmed(`Change ${counted(files.length, 'file')}?`))) {
    const changed = plan.apply();
    const done = agents.filter(({ hooksPath }) => changed.includes(hooksPath));
    await say(done.map(({ name, nextStep }) => `${name}: ${values.undo ? 'the hook is removed' : nextStep}.`));
    if (done.length > 0 && !values.undo) await say(['"memscribe sync" stores your earlier sessions now.']);
    plan.problems.forEach(warn);
  } else await say(['Nothing was changed.']);
  return refusals.length + plan.problems.length > 0 ? 1 : 0;
}

async function hookOptions({ db, config }: StoreArguments): Promise<string[]> {
  // A hook with a broken config would store nothing, and nobody would see it say so.
  await loadConfig(config);
  if (db && isShared(db) && hasPassword(db))
    throw new UsageError("a password does not belong in an agent's settings: leave it out of --db, and set PGPASSWORD");
  return [...(db ? ['--db', isShared(db) ? db : resolve(db)] : []), ...(config ? ['--config', resolve(config)] : [])];
}

function hasPassword(url: string): boolean {
  const account = url.slice(url.indexOf('//'), Math.max(0, url.lastIndexOf('@')));
  return account.includes(':') || /password=/i.test(url);
}
