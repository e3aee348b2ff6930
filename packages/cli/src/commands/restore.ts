import { existsSync, statSync } from 'node:fs';
import { findPiece, listPieces, type Piece } from '@memscribe/recall/restore';
import { isEmpty } from '@memscribe/store';
import { shortIds } from '@memscribe/store/query/ids';
import { FILTER_HELP, FILTER_OPTIONS, filterOf } from '../archive/filters.ts';
import { limitOf } from '../archive/limit.ts';
import { QUERY_HELP, QUERY_OPTIONS, withSyncedStore } from '../archive/open-archive.ts';
import { parseArguments, UsageError } from '../command.ts';
import { counted, warn } from '../output.ts';
import { isTerminal, print } from '../stdout.ts';
import { printableLines } from '../terminal.ts';
import { adviceOnEmpty } from '../views/nothing-found.ts';
import { renderPieces } from '../views/restore-view.ts';
import { currentScreen } from '../views/screen.ts';
import { jsonText } from '../views/values.ts';

const DEFAULT_LIMIT = 50;
/** The file names the project. */
const { project: _, ...FILTERS } = FILTER_OPTIONS;

export const help: string = `List the text that agents overwrote or deleted in a file, newest first, or print one piece of it.
The file need not exist any more, and is never written to.

Usage: memscribe restore FILE [OPTIONS]
       memscribe restore FILE ID > ANOTHER_FILE        (the start of an id is enough)

Options:
  --limit N      At most so many, or "all" (default: ${DEFAULT_LIMIT})
  --json         As JSON, with the text
${FILTER_HELP.replace(/ {2}--project.{0,200}\n/, '')}
${QUERY_HELP}
`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArguments(args, {
    limit: { type: 'string' },
    json: { type: 'boolean' },
    ...FILTERS,
    ...QUERY_OPTIONS,
  });
  const [file, id, ...rest] = positionals;
  if (!file || rest.length > 0) throw new UsageError('restore takes one FILE, and then perhaps an ID; see --help');
  if (existsSync(file) && statSync(file).isDirectory())
    throw new UsageError(`${file} is a folder, and restore takes a file`);
  const query = { ...filterOf(values), limit: limitOf(values.limit ?? `${DEFAULT_LIMIT}`) };
  await withSyncedStore(values, async (store) => {
    if (id !== undefined) return printPiece(await findPiece(store, file, id), values.json);
    const list = await listPieces(store, file, query);
    if (values.json) await print(`${jsonText(list)}\n`);
    else if (list.pieces.length > 0) {
      await print(renderPieces(list.pieces, await store.engine.read(shortIds), currentScreen()));
      if (isTerminal()) warn('"memscribe restore FILE ID" prints one');
    }
    if (list.has_more) warn(`the newest ${query.limit}; "--limit all" lists the rest`);
    if (list.unknown > 0) warn(`the logs do not show what ${counted(list.unknown, 'edit')} deleted or overwrote there`);
    else if (list.pieces.length === 0)
      warn(
        (await store.engine.read(isEmpty))
          ? adviceOnEmpty(store.options.location)
          : `found no edit that took text out of ${file}`,
      );
  });
  return 0;
}

async function printPiece(piece: Piece, asJson: boolean | undefined): Promise<void> {
  const { text, redactions } = piece;
  if (asJson) await print(`${jsonText(piece)}\n`);
  else await print(isTerminal() ? `${printableLines(text.replace(/\r?\n$/, '')).join('\n')}\n` : text);
  if (redactions > 0)
    warn(`this text holds ${counted(redactions, 'redaction marker')}; the store does not have what stood there`);
}
