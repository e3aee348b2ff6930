import { forget, type Session } from '@memscribe/store';
import { isConfirmed } from '../archive/ask.ts';
import { filterOf, timeOf } from '../archive/filters.ts';
import { QUERY_HELP, QUERY_OPTIONS, withSyncedStore } from '../archive/open-archive.ts';
import { parseArguments, UsageError } from '../command.ts';
import { counted, safeLine, warn } from '../output.ts';
import { print } from '../stdout.ts';

export const help: string = `Delete sessions from the store for good, with their subagents and the forks that copy them.
A later sync does not bring them back. The tools' own logs are not touched.

Usage: memscribe forget SESSION… [OPTIONS]        (the start of an id is enough)
       memscribe forget --project P | --older-than AGE [OPTIONS]

Options:
  --project P       A project's sessions: a folder in it, such as ".", or its name
  --older-than AGE  Those that ended before a day (2026-03-01), or longer ago (90d, 1y)
  --tool TOOL       Only this tool's
  --by NAME         Only those that this person captured (default for a project or an age in a shared store: you)
  --yes             Do not ask
${QUERY_HELP}
`;

/** One that came both as a log and as telemetry is one. */
const sessionCount = (sessions: Session[]): string =>
  counted(new Set(sessions.map((each) => each.session_id)).size, 'session');

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    project: { type: 'string' },
    'older-than': { type: 'string' },
    tool: { type: 'string' },
    by: { type: 'string' },
    yes: { type: 'boolean', short: 'y' },
    ...QUERY_OPTIONS,
  });
  const age = values['older-than'];
  if (values.project === '' || (positionals.length === 0 && !values.project && !age))
    throw new UsageError('forget needs a session, --project or --older-than; see --help');
  const filter = {
    ...filterOf(values, positionals),
    endedBefore: age === undefined ? undefined : timeOf('--older-than', age),
  };
  let hasAsked = false;
  const confirm = async (sessions: Session[]): Promise<boolean> => {
    hasAsked = true;
    await print(
      sessions.map((each) => `${safeLine(`${each.session_id}  ${each.source}  ${each.title ?? ''}`)}\n`).join(''),
    );
    return values.yes === true || isConfirmed(`Forget ${sessionCount(sessions)} for good?`);
  };
  const forgotten = await withSyncedStore(values, (store) => {
    const own = store.machine && positionals.length === 0 ? store.capturedBy : undefined;
    return forget(store, { ...filter, capturedBy: filter.capturedBy ?? own }, confirm);
  });
  if (!hasAsked && values.project && !age) throw new Error(`no stored session is of the project "${values.project}"`);
  await print(`Forgot ${sessionCount(forgotten)}.\n`);
  if (values.project && !age && forgotten.length > 0)
    warn('new sessions of the project are still stored, unless it is under "exclude" in memscribe.toml');
  return 0;
}
