import { type RescanPreview, rescan } from '@memscribe/store';
import { isConfirmed } from '../archive/ask.ts';
import { STORE_HELP, STORE_OPTIONS, withStore } from '../archive/open-archive.ts';
import { parseArguments, UsageError } from '../command.ts';
import { counted, safeLine, warn } from '../output.ts';
import { print } from '../stdout.ts';

export const help: string = `Apply the rules in your memscribe.toml to what is stored already.
It shows what would change, and asks. What a pattern matches is then gone from the store for good.

Usage: memscribe rescan [OPTIONS]

Options:
  --dry-run      Only show what would change
  --yes          Do not ask
  --by NAME      Only the sessions that this person captured (default in a shared store: you)
  --json         What would change, or has, as JSON
${STORE_HELP}
`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    'dry-run': { type: 'boolean' },
    yes: { type: 'boolean', short: 'y' },
    by: { type: 'string' },
    json: { type: 'boolean' },
    ...STORE_OPTIONS,
  });
  if (positionals.length > 0) throw new UsageError('rescan takes its patterns from memscribe.toml; see --help');
  if (values.json && !values.yes && !values['dry-run']) throw new UsageError('--json needs --dry-run or --yes');
  const confirm = async (preview: RescanPreview): Promise<boolean> => {
    if (!values.json) await print(`${linesOf(preview).join('\n')}\n`);
    if (values['dry-run']) return false;
    return values.yes === true || isConfirmed(`Rewrite ${counted(preview.sessions, 'session')} for good?`);
  };
  const result = await withStore(values, (store) => rescan(store, { capturedBy: values.by }, confirm));
  const outcome = result.isApplied ? `Rewrote ${counted(result.sessions, 'session')}.` : 'Nothing was changed.';
  await print(`${values.json ? JSON.stringify(result) : outcome}\n`);

  const { ids, newer } = result.skipped;
  const skipped = (sessions: string[]): string =>
    `skipped ${counted(sessions.length, 'session')}, such as ${sessions[0]}`;
  if (ids.length > 0) warn(`${skipped(ids)}: a pattern would change ids or leave records unreadable; make it narrower`);
  if (newer.length > 0) warn(`${skipped(newer)}: stored by a newer Memscribe; upgrade this one`);
  return ids.length + newer.length > 0 ? 1 : 0;
}

function linesOf({ labels, decisions: { gained, lost }, sessions }: RescanPreview): string[] {
  return [
    ...labels.flatMap((each) => [
      `${each.label}: ${each.matches} ${each.matches === 1 ? 'match' : 'matches'} in ${counted(each.sessions, 'session')}`,
      ...each.examples.map(({ session_id, context }) => `  ${safeLine(`${session_id}  ${context}`)}`),
    ]),
    ...(gained + lost > 0 ? [`decisions: ${gained} more, ${lost} fewer`] : []),
    `${counted(sessions, 'session')} would change.`,
  ];
}
