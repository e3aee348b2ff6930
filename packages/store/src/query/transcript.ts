// One session to be read, with its subagents.
import { isNode } from '@memscribe/capture';
import { type CaptureItem, MemscribeError } from '@memscribe/core';
import type { Sql } from '../engines/engine.ts';
import type { Store } from '../open-store.ts';
import { type Family, findFamilies, type ListedSession, summarize } from './listing.ts';
import { replay } from './replay.ts';
import { type Resume, resumeOf } from './resume.ts';
import { findRewound } from './rewound.ts';

/** An event or a node as `replay` gives it without `raw`. A node shares the fate of the event that it follows. */
export type TranscriptItem = CaptureItem & { undone: 'rewound' | 'vanished' | null };

export interface SessionTranscript {
  session: ListedSession;
  resume: Resume | null;
  /** Some at a time, within the same transaction. A subagent with a log of its own comes after its parent. */
  items: AsyncIterable<TranscriptItem[]>;
}

/** `id` may be the start of one. `source` is needed only where two tools have the same id. */
export async function transcriptOf(sql: Sql, store: Store, id: string, source?: string): Promise<SessionTranscript> {
  const families = await findFamilies(sql, { sessions: [id], source });
  const named = families.filter(([head]) => head.session_id.toLowerCase().startsWith(id.toLowerCase()));
  const [family] = named;
  if (!family) throw new MemscribeError('not_found', `no session of ${source ?? 'any tool'} begins with "${id}"`);
  if (named.length > 1) {
    const tools = named.map(([head]) => head.source).join(' and ');
    throw new MemscribeError('not_found', `${tools} each have a session "${id}"; name the tool`);
  }
  const [session] = (await summarize(sql, store, [family])) as [ListedSession];
  return { session, resume: resumeOf(store, family[0]), items: itemsOf(sql, store, family) };
}

async function* itemsOf(sql: Sql, store: Store, family: Family): AsyncGenerator<TranscriptItem[]> {
  const rewound = await findRewound(sql, store, family);
  let position = -1;
  for await (const records of replay(sql, store, family, { raw: false })) {
    yield records.flatMap(({ items, isVanished }) =>
      items.map((item): TranscriptItem => {
        if (!isNode(item)) position++;
        return { ...item, undone: isVanished ? 'vanished' : rewound.has(position) ? 'rewound' : null };
      }),
    );
  }
}
