import { existsSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { exportAgentTrace, exportAtif, exportMadr } from '@memscribe/recall/export';
import { openRepository } from '@memscribe/recall/git';
import { isEmpty, type Store } from '@memscribe/store';
import manifest from '../../../../package.json' with { type: 'json' };
import { FILTER_HELP, FILTER_OPTIONS, filterOf } from '../archive/filters.ts';
import { QUERY_HELP, QUERY_OPTIONS, withSyncedStore } from '../archive/open-archive.ts';
import { parseArguments, UsageError } from '../command.ts';
import { counted, warn } from '../output.ts';
import { print } from '../stdout.ts';
import { printable } from '../terminal.ts';
import { adviceOnEmpty, NO_MATCH } from '../views/nothing-found.ts';

export const help: string = `Write what the store holds in an open format. The same input gives the same bytes.

Usage: memscribe export agent-trace [PATH…]     Which conversation wrote which lines of this repository, at HEAD
       memscribe export atif [SESSION…]         Whole sessions, as ATIF v2.0
       memscribe export atif-1.7 [SESSION…]     The same for older readers, one document a line
       memscribe export madr [SESSION…]         This project's decisions, as MADR files

Options:
  --out FOLDER   For madr: where the files go (default: docs/decisions in this repository)
  --json         For madr: the summary as JSON
${FILTER_HELP}
${QUERY_HELP}
`;

const OPTIONS = { out: { type: 'string' }, json: { type: 'boolean' }, ...FILTER_OPTIONS, ...QUERY_OPTIONS } as const;
type Values = ReturnType<typeof parseArguments<typeof OPTIONS>>['values'];
type Format = (values: Values, operands: string[]) => Promise<void>;

const FORMATS = new Map<string, Format>([
  ['agenttrace', agentTrace],
  ['atif', atif('2.0')],
  ['atif2', atif('2.0')],
  ['atif2.0', atif('2.0')],
  ['atif1.7', atif('1.7')],
  ['madr', madr],
]);

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, OPTIONS);
  const [name = '', ...operands] = positionals;
  // `ATIF-v1.7` is how that format spells itself.
  const format = FORMATS.get(name.toLowerCase().replace(/[-_ ]v?/g, ''));
  if (!format) throw new UsageError('export takes a format first: agent-trace, atif, atif-1.7 or madr');
  if (values.out !== undefined && format !== madr)
    throw new UsageError('--out is for madr; this format goes to stdout, so redirect it with >');
  await format(values, operands);
  return 0;
}

function withFilledStore(values: Values, work: (store: Store) => Promise<void>): Promise<void> {
  return withSyncedStore(values, async (store) => {
    if (await store.engine.read(isEmpty)) throw new Error(adviceOnEmpty(store.options.location));
    await work(store);
  });
}

async function agentTrace(values: Values, paths: string[]): Promise<void> {
  const filter = filterOf(values);
  const repository = await openRepository(paths[0] ?? '.');
  if (!repository) throw new Error(`${paths[0] ?? 'this folder'} is in no git repository`);
  await withFilledStore(values, async (store) => {
    const { text, files, changed } = await exportAgentTrace(store, {
      repository,
      paths,
      filter,
      version: manifest.version,
    });
    if (files === 0) warn('no committed line is known to come from these sessions');
    if (changed > 0) warn(`the trace holds at HEAD; uncommitted changes to ${counted(changed, 'file')} are not in it`);
    await print(text);
  });
}

function atif(version: '2.0' | '1.7'): Format {
  return (values, ids) => {
    const filter = filterOf(values, ids);
    return withFilledStore(values, (store) =>
      store.engine.read(async (sql) => {
        const { sessions, text } = await exportAtif(sql, store, filter, version);
        if (sessions === 0) warn(NO_MATCH);
        for await (const piece of text) await print(piece);
      }),
    );
  };
}

async function madr(values: Values, ids: string[]): Promise<void> {
  if (values.out === '' || (values.out && existsSync(values.out) && !statSync(values.out).isDirectory()))
    throw new UsageError('--out takes a folder');
  // One project's decisions must not land in another's repository by default.
  if (values.project !== undefined && values.out === undefined)
    throw new UsageError('with --project, name the folder for its files with --out');
  const filter = { ...filterOf(values, ids), project: values.project ?? '.' };
  const top = (await openRepository('.'))?.top;
  if (top === undefined && values.project === undefined)
    throw new UsageError('this folder is in no repository; name a project with --project, and a folder with --out');
  const folder = values.out ?? relative('.', join(top ?? '.', 'docs', 'decisions'));
  await withFilledStore(values, async (store) => {
    const report = await exportMadr(store, filter, folder || '.');
    if (values.json) return print(`${JSON.stringify(report)}\n`);
    const { added, updated, unchanged, edited } = report;
    for (const [verb, paths] of Object.entries({ added, updated }))
      for (const path of paths) await print(`${verb} ${printable(path)}\n`);
    if (Object.values(report).flat().length === 0) return warn('no decision of this project passes the filters');
    warn(
      `${added.length} added, ${updated.length} updated, ${unchanged.length} up to date, ${edited.length} changed by hand and left alone`,
    );
  });
}
