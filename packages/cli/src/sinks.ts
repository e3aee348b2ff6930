import { type Emit, NdjsonEncoder, type Sink, toNdjson } from '@memscribe/capture';
import { renderItems } from './readable-view.ts';
import { print } from './stdout.ts';
import { painterFor } from './terminal.ts';

/** The encoder is quick only once V8 has optimized it. */
export function jsonSink(isShortRun = false): Sink {
  if (isShortRun) return { write: (items) => print(toNdjson(items)) };
  const encoder = new NdjsonEncoder();
  return { write: (items) => print(encoder.encode(items)) };
}

export function readableSink(emit: Emit): Sink {
  const view = {
    columns: process.stdout.columns || 100,
    paint: painterFor(process.env),
    hasEpisodes: emit !== 'events',
  };
  return { write: (items) => print(renderItems(items, view)) };
}
