import { isEmpty, isShared, listSessions } from '@memscribe/store';
import { FILTER_HELP, FILTER_OPTIONS, filterOf } from '../archive/filters.ts';
import { limitOf } from '../archive/limit.ts';
import { QUERY_HELP, QUERY_OPTIONS, withSyncedStore } from '../archive/open-archive.ts';
import { parseArguments } from '../command.ts';
import { warn } from '../output.ts';
import { print } from '../stdout.ts';
import { adviceOnEmpty, NO_MATCH } from '../views/nothing-found.ts';
import { currentScreen } from '../views/screen.ts';
import { renderSessions } from '../views/sessions-view.ts';
import { jsonText } from '../views/values.ts';

const DEFAULT_LIMIT = 30;

export const help: string = `List the stored sessions, newest first. [+2] marks one whose counts include two subagents.

Usage: memscribe sessions [SESSION…] [OPTIONS]        (the start of an id is enough)

Options:
  --subagents    A row for each subagent too
  --limit N      At most so many, or "all" (default: ${DEFAULT_LIMIT} on a terminal, else all)
  --json         As JSON
${FILTER_HELP}
${QUERY_HELP}
`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    subagents: { type: 'boolean' },
    limit: { type: 'string' },
    json: { type: 'boolean' },
    ...FILTER_OPTIONS,
    ...QUERY_OPTIONS,
  });
  const screen = currentScreen();
  const isForReading = Number.isFinite(screen.columns) && !values.json;
  const limit = limitOf(values.limit ?? (isForReading ? `${DEFAULT_LIMIT}` : 'all'));
  const filter = filterOf(values, positionals);
  await withSyncedStore(values, async (store) => {
    const { location } = store.options;
    const { sessions, total } = await store.engine.read((sql) => listSessions(sql, store, filter, limit));
    const view = { unfolds: values.subagents === true, namesPeople: isShared(location) };
    if (values.json) await print(`${jsonText({ sessions, total })}\n`);
    else if (total > 0) await print(renderSessions(sessions, view, screen));
    if (total === 0) warn((await store.engine.read(isEmpty)) ? adviceOnEmpty(location) : NO_MATCH);
    if (total > limit) warn(`the newest ${limit} of ${total} sessions; "--limit all" lists the rest`);
  });
  return 0;
}
