export { replay } from './replay.ts';
export { findSessions, type Session, type SessionFilter } from './sessions.ts';
