export { streamNodes } from './node-stream.ts';
export { syncTranscript, type Transcript } from './transcript.ts';
export { watch } from './watch.ts';
