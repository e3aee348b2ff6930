// What `why` gives. All its text is redacted, and none of it is to be trusted.
import type { NodeOf } from '@memscribe/core';
import type { Commit, Discussion, FileHistory, LineRange, Link } from '../git/index.ts';
import type { Match } from './attribute.ts';

export interface Origin {
  source: string;
  session_id: string;
  parent_session_id: string | null;
  model: string | null;
  /** For an unconfirmed edit, the id that its episode would have. */
  episode_id: string;
  event_id: string;
  timestamp: string | null;
  /** The file that the edit changed. */
  path: string;
  match: Match;
  status: 'applied' | 'unconfirmed';
  retracted: NodeOf<'retraction'>['reason'] | null;
  /** For a subagent, its task. */
  prompt: string | null;
  /** For a subagent, what the person had asked of its parent. */
  parent_prompt: string | null;
  decisions: NodeOf<'decision'>[];
  /** The agent's last words before the edit. */
  said: string | null;
}

export type LinkedCommit = Commit & { links: Omit<Link, 'remote'>[] };

export interface ExplainedLine {
  line: number;
  text: string;
  /** The last to change it. Null where it is not committed. */
  commit: LinkedCommit | null;
  /** The one that brought its text in, before any reformatting or move. */
  introduced: LinkedCommit | null;
  origin: Origin | null;
}

/** Lines in a row that one prompt led to, or for which no edit is known. Blank lines part no range. */
export interface OriginRange extends LineRange {
  origin: Origin | null;
  /** The commit that introduced most of it. */
  commit: LinkedCommit | null;
}

export interface FileSummary {
  /** Those that are not blank, and how many of them have an origin. */
  lines: number;
  attributed: number;
  ranges: OriginRange[];
  /** Most lines first. */
  decisions: { decision: NodeOf<'decision'>; lines: number }[];
  /** Null outside git. */
  history: FileHistory | null;
}

export interface WhyAnswer {
  /** From the top of the repository. Outside one, as it was given. */
  path: string;
  lines: ExplainedLine[];
  /** Only where no line was named. */
  file: FileSummary | null;
  /** Only where they were asked for. */
  discussions: Discussion[];
  /** Why a part of the answer is missing. */
  notes: string[];
}
