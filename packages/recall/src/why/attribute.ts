// Which edit wrote each line of a file.
import { dirname, relative, sep } from 'node:path';
import type { Store } from '@memscribe/store';
import { type BareEdit, ProjectEdits, type Sql } from '@memscribe/store/query/edits';
import { Claims, type Kinship, type LineHistory } from './claims.ts';
import { probesOf, Sources } from './moved.ts';
import { FileText } from './runs.ts';

export type Match = 'exact' | 'reformatted' | 'moved';

export interface Credit {
  edit: BareEdit;
  match: Match;
}

/** A `Blame` is one. */
export interface Subject {
  /** As git names it. */
  path: string;
  /** Every line of the file, not redacted. */
  file: readonly string[];
  /** The same redacted, where the caller has them so. */
  texts?: readonly string[];
  /** The lines that are asked about. */
  lines: readonly (LineHistory & { line: number })[];
  /** Its earlier names. They are asked for only where one could change an answer. */
  formerPaths?(): Promise<string[]>;
}

/** By line number, for the lines that an edit is known for. `file` is absolute, with its links followed. */
export async function attribute(sql: Sql, store: Store, file: string, subject: Subject): Promise<Map<number, Credit>> {
  const project = new ProjectEdits(sql, store, dirname(file));
  const top = project.files.place.worktree;
  const path = relative(top, file).split(sep).join('/');
  // A submodule's files are named from the top of the checkout around it.
  const inProject = (each: string): string => (path.slice(0, -subject.path.length) + each).normalize();
  const kin = new Map<string, Kinship>();
  for (const { introduced } of subject.lines) if (introduced) kin.set(inProject(introduced.path), 'source');
  for (const { last } of subject.lines) if (last) kin.set(inProject(last.path), 'own');
  kin.set(path.normalize(), 'own');

  const text = new FileText(subject.texts ?? redactedLines(store, subject.file));
  const claims = new Claims(text, new Map(subject.lines.map((each) => [each.line, each])));
  const sources = new Sources(top, (each) => store.rules.redactor.text(each));
  const seen = new Set<string>();
  const weigh = (edit: BareEdit): void => {
    const kinship = kin.get(edit.path) ?? 'other';
    seen.add(`${edit.log} ${edit.record}`);
    claims.weigh(edit, kinship, (run) => kinship === 'other' && sources.stillHolds(edit.path, run));
  };

  const [only, another] = subject.lines;
  const word = only && !another ? longestWordOf(text.lines.find(({ line }) => line === only.line)?.text) : undefined;
  for (const edit of await project.find({ paths: [...kin.keys()], word, withDoubtful: true })) weigh(edit);
  for (const probe of probesOf(text, (line) => claims.isOpen(line)))
    for (const edit of await project.holding(probe, (log, record) => seen.has(`${log} ${record}`))) weigh(edit);

  const isElsewhere = ({ path }: BareEdit): boolean => kin.get(path) !== 'own';
  // Blame names a line's file as it was at its last change, which for a formatter's may be after a rename.
  if ([...claims.held.values()].some(({ edit, isExact }) => !isExact && isElsewhere(edit)))
    for (const former of (await subject.formerPaths?.()) ?? []) kin.set(inProject(former), 'own');
  const credits = new Map<number, Credit>();
  for (const [line, { edit, isExact }] of claims.held)
    credits.set(line, { edit, match: isElsewhere(edit) ? 'moved' : isExact ? 'exact' : 'reformatted' });
  return credits;
}

const longestWordOf = (text = ''): string | undefined => text.match(/\w+/g)?.sort((a, b) => b.length - a.length)[0];

/** As a whole, since a key may take many lines. The edits were redacted, so only this can match them. */
export const redactedLines = ({ rules }: Store, file: readonly string[]): string[] =>
  rules.redactor.text(file.join('\n')).split('\n');
