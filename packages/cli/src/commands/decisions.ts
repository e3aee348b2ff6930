import { dismissDecisions, listDecisions } from '@memscribe/recall/decisions';
import { isEmpty, isShared } from '@memscribe/store';
import { shortIds } from '@memscribe/store/query/ids';
import { FILTER_HELP, FILTER_OPTIONS, filterOf } from '../archive/filters.ts';
import { limitOf } from '../archive/limit.ts';
import { QUERY_HELP, QUERY_OPTIONS, withSyncedStore } from '../archive/open-archive.ts';
import { parseArguments, UsageError } from '../command.ts';
import { warn } from '../output.ts';
import { print } from '../stdout.ts';
import { printable } from '../terminal.ts';
import { renderDecisions, shortId } from '../views/decisions-view.ts';
import { adviceOnEmpty } from '../views/nothing-found.ts';
import { currentScreen } from '../views/screen.ts';
import { jsonText } from '../views/values.ts';

const DEFAULT_LIMIT = 30;
/** It cannot be taken back, so a slip of the finger must not name one. */
const SHORTEST_ID = 4;

export const help: string = `List this project's decisions and bans, newest first, each with what became of it.

Usage: memscribe decisions [OPTIONS]
       memscribe decisions dismiss ID…        Hide them for good (the start of an id is enough)

Options:
  --bans         Only bans
  --standing     Only those that are neither retracted nor superseded
  --all          Every project's
  --session ID   Only this session's
  --limit N      At most so many, or "all" (default: ${DEFAULT_LIMIT} on a terminal, else all)
  --json         As JSON
${FILTER_HELP}
${QUERY_HELP}
`;

export async function run(args: string[]): Promise<number> {
  const flag = { type: 'boolean' } as const;
  const { values, positionals } = parseArguments(args, {
    ...{ bans: flag, standing: flag, all: flag, json: flag },
    session: { type: 'string', multiple: true },
    limit: { type: 'string' },
    ...FILTER_OPTIONS,
    ...QUERY_OPTIONS,
  });
  if (positionals.length > 0) {
    const ids = idsToDismiss(positionals);
    const dismissed = await withSyncedStore(values, (store) => dismissDecisions(store, ids));
    const lines = dismissed.map(({ id, epitome }) => `Dismissed ${shortId(id)}: "${printable(epitome)}"\n`);
    await print(values.json ? `${jsonText({ dismissed })}\n` : lines.join(''));
    return 0;
  }

  if (values.all && values.project !== undefined) throw new UsageError('give either --all or --project');
  const screen = currentScreen();
  const isForReading = Number.isFinite(screen.columns) && !values.json;
  const limit = limitOf(values.limit ?? (isForReading ? `${DEFAULT_LIMIT}` : 'all'));
  const project = values.project ?? (values.all || values.session ? undefined : '.');
  const query = { ...filterOf(values, values.session), project, limit };
  await withSyncedStore(values, async (store) => {
    const { location } = store.options;
    const list = await listDecisions(store, { ...query, onlyBans: values.bans, onlyStanding: values.standing });
    const view = { namesPeople: isShared(location), sessions: await store.engine.read(shortIds) };
    await print(values.json ? `${jsonText(list)}\n` : renderDecisions(list.decisions, view, screen));
    const none = `found no decisions${project === undefined ? '' : ' in this project or folder; --all looks in every one'}`;
    if (list.total === 0) warn((await store.engine.read(isEmpty)) ? adviceOnEmpty(location) : none);
    if (list.total > limit) warn(`the newest ${limit} of ${list.total} decisions; "--limit all" lists the rest`);
  });
  return 0;
}

function idsToDismiss([action, ...ids]: readonly string[]): string[] {
  if (action?.toLowerCase() !== 'dismiss') throw new UsageError('decisions takes options, or "dismiss ID"; see --help');
  if (ids.length === 0 || ids.some((id) => id.length < SHORTEST_ID))
    throw new UsageError(`dismiss takes a decision's id, or at least its first ${SHORTEST_ID} characters`);
  return ids;
}
