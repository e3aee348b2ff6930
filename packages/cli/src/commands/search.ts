import { remarksOn, SEARCH_KINDS, type SearchKind, search } from '@memscribe/recall/search';
import { isEmpty } from '@memscribe/store';
import { FILTER_HELP, FILTER_OPTIONS, filterOf } from '../archive/filters.ts';
import { limitOf } from '../archive/limit.ts';
import { QUERY_HELP, QUERY_OPTIONS, withSyncedStore } from '../archive/open-archive.ts';
import { parseArguments, UsageError } from '../command.ts';
import { warn } from '../output.ts';
import { print } from '../stdout.ts';
import { adviceOnEmpty } from '../views/nothing-found.ts';
import { currentScreen } from '../views/screen.ts';
import { renderHits } from '../views/search-view.ts';
import { jsonText } from '../views/values.ts';

export const help: string = `Find words in the prompts, replies, commands, diffs and output of all projects.

Usage: memscribe search QUERY… [OPTIONS]

  memscribe search connection pool
  memscribe search '"connection refused"' --kind output --project .
  memscribe search --since 30d -- --force-with-lease

Options:
  --kind KINDS   Only these, with commas between: ${SEARCH_KINDS.join(', ')}
  --file PATH    Only the sessions that edited this file or folder
  --session ID   Only this session and its subagents
  --limit N      At most so many hits (default: 10), with 3 of a session, or "all"
  --json         As JSON
${FILTER_HELP}
${QUERY_HELP}
`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    kind: { type: 'string', multiple: true },
    file: { type: 'string' },
    session: { type: 'string', multiple: true },
    limit: { type: 'string' },
    json: { type: 'boolean' },
    ...FILTER_OPTIONS,
    ...QUERY_OPTIONS,
  });
  if (positionals.length === 0) throw new UsageError('search takes the words to find; see --help');
  const options = {
    ...filterOf(values, values.session),
    kinds: values.kind?.flatMap((list) => list.split(',')).map(kindOf),
    file: values.file,
    limit: values.limit === undefined ? undefined : limitOf(values.limit),
  };
  await withSyncedStore(values, async (store) => {
    const result = await search(store, positionals.join(' '), options);
    await print(values.json ? `${jsonText(result)}\n` : renderHits(result, currentScreen()));
    if (!values.json) remarksOn(result).forEach(warn);
    if (result.has_more && !values.json) warn('there are more; "--limit N" or "--session ID" shows them');
    if (result.hits.length === 0)
      warn((await store.engine.read(isEmpty)) ? adviceOnEmpty(store.options.location) : 'nothing was found');
  });
  return 0;
}

function kindOf(name: string): SearchKind {
  const kind = SEARCH_KINDS.find((each) => each === name.trim().toLowerCase());
  if (!kind) throw new UsageError(`unknown kind "${name}": the kinds are ${SEARCH_KINDS.join(', ')}`);
  return kind;
}
