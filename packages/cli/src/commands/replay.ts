import { checkEmit } from '@memscribe/capture/staged';
import { findSessions, replay } from '@memscribe/store';
import { FILTER_HELP, FILTER_OPTIONS, filterOf } from '../archive/filters.ts';
import { QUERY_HELP, QUERY_OPTIONS, withSyncedStore } from '../archive/open-archive.ts';
import { parseArguments } from '../command.ts';
import { jsonSink, readableSink } from '../sinks.ts';
import { isTerminal } from '../stdout.ts';

export const help: string = `Print what the store holds, as parse would, by tool and session. A pipe gets NDJSON.

Usage: memscribe replay [SESSION…] [OPTIONS]        (the start of an id is enough)

Options:
  --emit WHAT    all (default), events or nodes
  --no-raw       Leave out each record's own text, except on unknown events
  --json         NDJSON on a terminal too
${FILTER_HELP}
${QUERY_HELP}
`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    emit: { type: 'string' },
    'no-raw': { type: 'boolean' },
    json: { type: 'boolean' },
    ...FILTER_OPTIONS,
    ...QUERY_OPTIONS,
  });
  const emit = checkEmit(values.emit?.toLowerCase());
  const filter = filterOf(values, positionals);
  const sink = isTerminal() && !values.json ? readableSink(emit) : jsonSink();
  await withSyncedStore(values, (store) =>
    store.engine.read(async (sql) => {
      for await (const records of replay(sql, store, await findSessions(sql, filter), { emit, raw: !values['no-raw'] }))
        await sink.write(records.flatMap(({ items }) => items));
    }),
  );
  return 0;
}
