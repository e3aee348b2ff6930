export { decompress } from './decompress.ts';
export { diskPort } from './disk-port.ts';
export { type LinePosition, LineSplitter } from './line-splitter.ts';
export { type Chunks, PeekableChunks } from './peekable-chunks.ts';
export { FILE_CHUNK_BYTES, readFileChunks } from './read-file.ts';
export { SqliteReader } from './sqlite.ts';
export { wholeLines } from './whole-lines.ts';
