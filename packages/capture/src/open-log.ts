import { decodeRecord, isSqlite, LogHead } from '@memscribe/adapter-kit';
import { type Adapter, type Hints, type JsonObject, LIMITS, MemscribeError, type SourceRecord } from '@memscribe/core';
import { type Chunks, decompress, diskPort, LineSplitter, PeekableChunks, readFileChunks } from '@memscribe/sources';
import { builtInCandidates, chosenAdapter } from './choose-adapters.ts';
import { containerRecords, findOwner, HEAD_BYTES, STREAM_PATH } from './container-log.ts';
import type { ParseOptions } from './options.ts';

/** A log: the path of its file, or its bytes. */
export type LogInput = string | Chunks;

export function bytesOf(input: LogInput): Chunks {
  return typeof input === 'string' ? readFileChunks(input) : input;
}

/** A log whose tool is known. */
export interface OpenLog {
  adapter: Adapter;
  hints: Hints;
  /** Its bytes, decompressed. None where it has `units`. */
  chunks: Chunks;
  /** The records of a document or a database. */
  units: AsyncIterable<SourceRecord> | null;
  isDatabase: boolean;
  /** Why the bytes ended early. Known once they have been read. */
  damage?: string;
}

/** Finds the tool of a log. `null` for a log without a record, which is nobody's. */
export async function openLog(input: LogInput, options: ParseOptions): Promise<OpenLog | null> {
  const path = typeof input === 'string' ? input : null;
  const { adapters, port = diskPort } = options;
  const chosen = await chosenAdapter(options);
  const ending: { damage?: string } = {};
  const chunks = new PeekableChunks(decompress(bytesOf(input), (problem) => (ending.damage = problem)));
  let log: OpenLog | null = null;
  try {
    const head = await chunks.head(HEAD_BYTES);
    const candidates = chosen ? [chosen] : (adapters ?? (await builtInCandidates(head)));
    const source = { path: path ?? STREAM_PATH, chunks, port };
    const owner = findOwner(candidates, head, source);
    if (!owner && isSqlite(head))
      throw new MemscribeError(
        'unrecognized_log',
        `cannot parse ${source.path}: it is a database without the tables of ${chosen?.source ?? 'a known tool'}`,
      );
    // Read as UTF-8, none of its secrets would be seen.
    if (isUtf16(head))
      throw new MemscribeError(
        'unrecognized_log',
        `cannot parse ${path ?? 'the input'}: it is UTF-16; save it as UTF-8`,
      );
    const found = owner ?? chosen ?? (await detect(chunks, candidates, hasFingerprint));
    if (found === 'empty' && ending.damage === undefined) return null;
    if (typeof found === 'string') {
      const cause = ending.damage ?? whyForeign(head, candidates);
      throw new MemscribeError('unrecognized_log', `cannot parse ${path ?? 'the input'}: ${cause}`);
    }
    const hints = options.hints ?? (path === null ? undefined : await found.hints?.(path, port)) ?? {};
    const isWhole =
      owner || (chosen?.container?.takesDamaged && (await detect(chunks, [chosen], opensLog)) === 'foreign');
    const units =
      isWhole && found.container ? thenClose(containerRecords(found.container, head, source), chunks) : null;
    log = Object.assign(ending, {
      adapter: found,
      hints,
      chunks: units ? [] : chunks,
      units,
      isDatabase: isSqlite(head),
    });
    return log;
  } finally {
    if (!log) await chunks.close();
  }
}

/** The tool that wrote a file; `null` where it has no record. */
export async function toolOf(path: string): Promise<string | null> {
  const log = await openLog(path, {});
  // Leaving the loop closes the file.
  for await (const _ of log?.units ?? log?.chunks ?? []) break;
  return log?.adapter.source ?? null;
}

/** Not sooner: closing a file drops the locks that SQLite holds on it. */
async function* thenClose(units: AsyncIterable<SourceRecord>, chunks: PeekableChunks): AsyncGenerator<SourceRecord> {
  try {
    yield* units;
  } finally {
    await chunks.close();
  }
}

type Fit = (adapter: Adapter, record: JsonObject) => boolean;

const hasFingerprint: Fit = (adapter, record) => adapter.schemaFingerprint(record) !== null;
const opensLog: Fit = (adapter, record) => adapter.streamKey(record) !== null;

/** The adapter that is the first to fit a record. */
async function detect(
  chunks: PeekableChunks,
  adapters: readonly Adapter[],
  fit: Fit,
): Promise<Adapter | 'empty' | 'foreign'> {
  const head = new LogHead();
  let verdict: 'empty' | 'foreign' = 'empty';
  // So that a record is decoded once, and not once for each adapter.
  const anyOfThem = {
    schemaFingerprint: (record: JsonObject) => adapters.find((each) => hasFingerprint(each, record))?.source ?? null,
  };
  for await (const record of recordsOf(chunks.peek(LIMITS.detectionBytes))) {
    const { values } = decodeRecord(record, anyOfThem);
    const adapter = adapters.find((each) => values.some((value) => fit(each, value)));
    if (adapter) return adapter;
    verdict = 'foreign';
    head.add(record);
    if (head.isFull) break;
  }
  return chunks.peekedBytes >= LIMITS.detectionBytes ? 'foreign' : verdict;
}

export async function* recordsOf(chunks: Chunks): AsyncGenerator<SourceRecord> {
  const splitter = new LineSplitter();
  for await (const chunk of chunks) yield* splitter.push(chunk);
  yield* splitter.end();
}

function whyForeign(head: Buffer, adapters: readonly Adapter[]): string {
  if (/^\s*\[\s*\{/.test(head.toString())) return "it is a JSON array; make it JSON Lines with jq -c '.[]'";
  return `no known tool wrote it; if one did (${adapters.map((adapter) => adapter.source).join(', ')}), name it with --as`;
}

export function isUtf16(head: Buffer): boolean {
  return ['fffe', 'feff'].includes(head.toString('hex', 0, 2));
}
