import { driftOf, type SyncReport, type ToolReport } from '@memscribe/store';
import { counted, warn } from '../output.ts';

const REFUSALS = {
  policy: 'left out by "share" or "exclude"',
  forgotten: 'forgotten',
  newer: 'left to the newer Memscribe that stored them',
} as const;

/** `codex: 12 logs, 2 changed: 1 new session, 85 new records` */
export function toolLine({ source, logs, changedLogs, sessions, records, refused }: ToolReport): string {
  const gains = [...(sessions > 0 ? [counted(sessions, 'new session')] : []), counted(records, 'new record')];
  const refusals = Object.entries(REFUSALS).flatMap(([reason, words]) => {
    const count = refused[reason as keyof typeof REFUSALS];
    return count > 0 ? [`${count} ${words}`] : [];
  });
  const news = changedLogs === 0 ? 'nothing new' : `${changedLogs} changed: ${[...gains, ...refusals].join(', ')}`;
  return `${source}: ${counted(logs, 'log')}, ${news}`;
}

/** What could not be read, and the formats that seem to have changed. */
export function warnOfTrouble({ problems, tools }: SyncReport): void {
  problems.forEach(warn);
  for (const tool of tools) {
    const drift = driftOf(tool);
    if (drift === null) continue;
    const sign = drift === 'no turns' ? 'not one is a turn' : `${tool.unknownRecords} of them unknown`;
    warn(
      `${tool.source} may have changed its format, or a log is damaged: ${counted(tool.records, 'new record')}, ${sign}. "memscribe verify" tells more`,
    );
  }
}
