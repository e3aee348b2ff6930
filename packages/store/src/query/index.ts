export type { Counts } from '../harvest/tallies.ts';
export { type ListedSession, listSessions, type SessionSummary } from './listing.ts';
export { replay } from './replay.ts';
export { findSessions, type Session, type SessionFilter } from './sessions.ts';
export { localDay } from './shown.ts';
export { GROUPINGS, type Grouping, type Stats, type Sums, statsOf, tokensIn } from './stats.ts';
export { isEmpty, type Status, statusAt } from './status.ts';
export { type SessionTranscript, type TranscriptItem, transcriptOf } from './transcript.ts';
