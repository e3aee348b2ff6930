export { decompress } from './decompress.ts';
export { describeFailure } from './describe-failure.ts';
export { createDiskPort, type DiskListener, diskPort } from './disk-port.ts';
export { type LinePosition, LineSplitter } from './line-splitter.ts';
export { type Chunks, PeekableChunks } from './peekable-chunks.ts';
export { FILE_CHUNK_BYTES, readFileChunks } from './read-file.ts';
export { loadSqlite, SqliteReader } from './sqlite.ts';
export { wholeLines } from './whole-lines.ts';
