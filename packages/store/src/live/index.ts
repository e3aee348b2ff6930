export { streamNodes } from './node-stream.ts';
export { type HookTranscript, syncTranscript } from './transcript.ts';
export { watch } from './watch.ts';
