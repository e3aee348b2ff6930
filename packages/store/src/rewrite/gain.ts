/** What has come in. */
export interface Gain {
  sessions: number;
  records: number;
  unknownRecords: number;
  turns: number;
}

export const noGain = (): Gain => ({ sessions: 0, records: 0, unknownRecords: 0, turns: 0 });

export function addGain(sum: Gain, { sessions, records, unknownRecords, turns }: Gain): void {
  sum.sessions += sessions;
  sum.records += records;
  sum.unknownRecords += unknownRecords;
  sum.turns += turns;
}
