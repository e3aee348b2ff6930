import { findSessions, type SessionFilter, type Store } from '@memscribe/store';
import { findFamilies } from '@memscribe/store/query/listing';
import { sessionKey } from '@memscribe/store/query/sessions';
import { shownTitle } from '@memscribe/store/query/shown';
import { compareText } from '../json.ts';
import type { Sql } from './outline.ts';
import { planOf, trajectoryIdOf } from './plan.ts';
import { version1 } from './version-1.ts';
import { version2 } from './version-2.ts';
import { writeSteps } from './write-steps.ts';

export interface AtifExport {
  /** Not counting subagents. */
  sessions: number;
  /** A piece at a time, within the same transaction. */
  text: AsyncIterable<string>;
}

/** The sessions that pass the filter, oldest first, each with its subagents. */
export async function exportAtif(
  sql: Sql,
  store: Store,
  filter: SessionFilter,
  versionName: '2.0' | '1.7',
): Promise<AtifExport> {
  const version = versionName === '2.0' ? version2 : version1;
  const families = (await findFamilies(sql, filter)).sort(
    ([a], [b]) => (a.started_at ?? 0) - (b.started_at ?? 0) || compareText(sessionKey(a), sessionKey(b)),
  );
  const all = families.some(([head]) => head.continues !== null) ? await findSessions(sql) : [];
  const stored = new Map(all.map((session) => [trajectoryIdOf(session.source, session.session_id), session]));

  async function* text(): AsyncGenerator<string> {
    yield version.opening;
    for (const family of families) {
      const { trajectories, outlines } = await planOf(sql, store, family, stored);
      const { pieces, write } = version.layOut(
        trajectories,
        ({ session }) => shownTitle(store, session.title) ?? undefined,
      );
      yield* writeSteps(sql, store, outlines, pieces, write);
    }
  }
  return { sessions: families.length, text: text() };
}
