import { resolve } from 'node:path';
import { isShared } from '@memscribe/store';
import { isConfirmed } from '../archive/ask.ts';
import { STORE_OPTIONS, type StoreArguments } from '../archive/open-archive.ts';
import { parseArguments, UsageError } from '../command.ts';
import { loadConfig } from '../config.ts';
import { counted, warn } from '../output.ts';
import { findAgents } from '../setup/agents.ts';
import { type Offer, offersFor } from '../setup/offers.ts';
import { print } from '../stdout.ts';
import { printable } from '../terminal.ts';

export const help: string = `Set up your agents: a hook that stores each session of Claude Code and Codex as it goes, and an MCP
server through which they and Cursor can ask the archive. It shows the changes and asks for each of the two.
Your other settings stay as they are.

Usage: memscribe setup [OPTIONS]

Options:
  --hook         Only the hook
  --mcp          Only the MCP server
  --recall       The hook, which then also shows an agent your standing bans when a session starts
  --undo         Take out again what the options above name, or else all
  --yes          Do not ask
  --db STORE     The store that they use (default: the one that sync would use)
  --config FILE  The rules that they use (default: memscribe.toml in your config folder)
`;

const say = (lines: readonly string[]): Promise<void> => print(lines.map((line) => `${printable(line)}\n`).join(''));

export async function run(args: string[]): Promise<number> {
  const flag = { type: 'boolean' } as const;
  const { values, positionals } = parseArguments(args, {
    ...{ hook: flag, mcp: flag, recall: flag, undo: flag },
    yes: { type: 'boolean', short: 'y' },
    ...STORE_OPTIONS,
  });
  if (positionals.length > 0) throw new UsageError('setup takes only options: it finds the agents itself; see --help');
  const namesNone = !values.hook && !values.mcp && !values.recall;
  const { hook = namesNone, mcp = namesNone, recall = false, undo = false } = values;
  const offers = offersFor(findAgents(), { hook, mcp, recall, undo, options: undo ? [] : await storeOptions(values) });
  if (offers.length === 0) {
    const found = mcp ? 'none of Claude Code, Codex and Cursor' : 'neither Claude Code nor Codex';
    await say([`Found ${found}. For the other tools, keep "memscribe watch" running.`]);
    return 0;
  }
  const refusals = offers.flatMap(({ plan }) => plan.problems.splice(0));
  refusals.forEach(warn);
  const files = offers.flatMap(({ plan }) => plan.files);
  await say(files.flatMap(({ path, preview }) => [path, ...preview.map((line) => `  ${line}`), '']));
  if (files.length + refusals.length === 0) {
    const names = `${offers.map(({ name }) => name).join(' and ')} ${offers.length > 1 ? 'are' : 'is'}`;
    await say([`Nothing to change: ${names} ${undo ? 'not' : 'already'} set up.`]);
  }

  let changes = 0;
  for (const offer of offers) changes += await carryOut(offer, values);
  if (changes > 0 && !undo) await say(['"memscribe sync" stores your earlier sessions now.']);
  else if (changes === 0 && files.length > 0) await say(['Nothing was changed.']);
  return refusals.length > 0 || offers.some(({ plan }) => plan.problems.length > 0) ? 1 : 0;
}

/** Gives the number of files that were changed. */
async function carryOut(
  { name, plan, outcomes }: Offer,
  { undo, yes }: Partial<Record<'undo' | 'yes', boolean | undefined>>,
): Promise<number> {
  const question = `${undo ? 'Remove' : 'Set up'} ${name} (${counted(plan.files.length, 'file')})?`;
  if (plan.files.length === 0 || !(yes || (await isConfirmed(question)))) return 0;
  const changed = plan.apply();
  await say(changed.flatMap((path) => outcomes.get(path) ?? []));
  plan.problems.forEach(warn);
  return changed.length;
}

async function storeOptions({ db, config }: StoreArguments): Promise<string[]> {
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
