import type { CaptureSummary, MemscribeError, ParseOptions } from '@memscribe/capture';

/** What a worker is started with. It reads its files in order. */
export interface Assignment {
  files: string[];
  options: ParseOptions;
}

/** For each file a worker sends its NDJSON, then how it ended. It is told the size of each piece that was printed. */
export type Report =
  { ndjson: Uint8Array } | { summary: CaptureSummary } | { refusal: Pick<MemscribeError, 'code' | 'message'> };
