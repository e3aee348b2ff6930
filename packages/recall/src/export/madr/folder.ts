// A folder of decision records, some of them a person's. Ours end in a seal, which tells whether they were changed.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { stableId } from '@memscribe/core';
import { compareText } from '../json.ts';

export interface RecordFile {
  path: string;
  /** The digits that its name begins with. */
  number: string | undefined;
  /** Without its seal. Null once a person has changed it. */
  record: string | null;
  hasCrlf: boolean;
}

export interface Folder {
  /** By the id of the decision that a file is about. */
  files: Map<string, RecordFile>;
  highestNumber: number;
}

const SEAL = '\n<!-- memscribe ';
/** Either is enough, so a file is still known when a person has cut the other. */
const ID = /^(?:<!-- memscribe |[*+-] Decision: `)([0-9a-f]{24})\b/m;

const sealed = (id: string, record: string): string => `${record}${SEAL}${id} ${stableId(record)} -->\n`;

/** With its subfolders, into which MADR lets people sort their records. */
export function readFolder(folder: string): Folder {
  const entries = (existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [])
    .map((entry) => ({ entry, path: join(entry.parentPath, entry.name) }))
    .sort((a, b) => compareText(a.path, b.path));
  const files = new Map<string, RecordFile>();
  let highestNumber = 0;
  for (const { entry, path } of entries) {
    const number = /^(?:adr-?)?(\d{1,6})[-_. ]/i.exec(entry.name)?.[1];
    highestNumber = Math.max(highestNumber, Number(number ?? 0));
    if (!/\.md$/i.test(path) || !statSync(path, { throwIfNoEntry: false })?.isFile()) continue;
    const saved = readFileSync(path, 'utf8');
    // Git and editors change these without anyone asking.
    const text = saved.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
    const id = ID.exec(text)?.[1];
    if (id === undefined) continue;
    const record = text.slice(0, text.lastIndexOf(SEAL));
    const isAsWritten = entry.isFile() && text.trimEnd() === sealed(id, record).trimEnd();
    const file = { path, number, record: isAsWritten ? record : null, hasCrlf: saved.includes('\r\n') };
    // A person may have copied ours as a start for their own.
    if (!files.get(id)?.record) files.set(id, isAsWritten ? file : (files.get(id) ?? file));
  }
  return { files, highestNumber };
}

/** Fails sooner than overwrite. */
export function addRecord(path: string, id: string, record: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, sealed(id, record), { flag: 'wx' });
}

export function replaceRecord({ path, hasCrlf }: RecordFile, id: string, record: string): void {
  const draft = join(dirname(path), `.${basename(path)}.${process.pid}.tmp`);
  writeFileSync(draft, sealed(id, record).replaceAll('\n', hasCrlf ? '\r\n' : '\n'), { flag: 'wx' });
  renameSync(draft, path);
}
