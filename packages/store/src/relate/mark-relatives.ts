import type { Sql } from '../engines/engine.ts';
import type { Relations } from '../records/relations.ts';
import type { LogRow } from '../tables/logs.ts';

export interface News {
  /** Prints of copy keys, which other logs may have as anchors. */
  anchors: Iterable<number>;
  newSessions: readonly string[];
  firstRecord: number;
}

/** Marks the logs whose relations a write may have changed. `null` where all of the log was written. */
export async function markRelatives(sql: Sql, log: LogRow, news: News | null): Promise<void> {
  const { copy }: Relations = JSON.parse(log.relations);
  const [anchors, sessions] = news
    ? [sql.listOf('BIGINT'), sql.listOf('TEXT')]
    : ['(SELECT print FROM anchors WHERE log = ?)', '(SELECT session_id FROM sessions WHERE log = ?)'];
  const relatives = await sql.all<{ log: number }>(
    `SELECT log FROM anchors WHERE print IN ${anchors}
     UNION SELECT log FROM sessions WHERE session_id IN ${sessions} AND source = ?
     UNION SELECT id FROM logs WHERE session_id = ? AND source = ? AND began_at > ?`,
    ...(news ? [JSON.stringify([...news.anchors]), JSON.stringify(news.newSessions)] : [log.id, log.id]),
    ...[log.source, log.session_id, log.source, log.began_at],
  );
  const others = relatives.map((row) => row.log).filter((id) => id !== log.id);
  const mayStillCopy = copy !== undefined && copy.below >= (news?.firstRecord ?? 0);
  if (others.length === 0 && !mayStillCopy) return;
  await sql.run(
    `UPDATE logs SET is_stale = 1 WHERE id IN ${sql.listOf('BIGINT')}`,
    JSON.stringify([log.id, ...others]),
  );
}
