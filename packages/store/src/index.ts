export { forget } from './forget.ts';
export * from './live/index.ts';
export { isShared, openStore, type Store, type StoreOptions } from './open-store.ts';
export * from './otlp/index.ts';
export * from './query/index.ts';
export * from './rescan.ts';
export { driftOf, type SyncOptions, type SyncReport, sync, type ToolReport } from './sync/sync.ts';
export * from './team/index.ts';
