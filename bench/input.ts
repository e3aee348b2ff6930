import { closeSync, openSync, writeFileSync } from 'node:fs';
import type { Corpus } from './corpus.ts';

export interface InputSize {
  megabytes: number;
  records: number;
}

export function writePieces(path: string, pieces: Iterable<string>): void {
  const file = openSync(path, 'w');
  for (const piece of pieces) writeFileSync(file, piece);
  closeSync(file);
}

/** Writes whole copies of a corpus until the file has at least this size. */
export function writeCopies(path: string, corpus: Corpus, megabytes: number): InputSize {
  const each = Buffer.byteLength(corpus.copy(0)) / 1e6;
  const copies = Math.ceil(megabytes / each);
  writePieces(
    path,
    (function* () {
      for (let serial = 0; serial < copies; serial++) yield corpus.copy(serial);
    })(),
  );
  return { megabytes: copies * each, records: copies * corpus.records };
}
