import type { Writable } from 'node:stream';
import { type CaptureItem, canonicalJson, NdjsonEncoder, type Sink } from '@memscribe/core';

/** One line of canonical JSON for each item. */
export function toNdjson(items: readonly CaptureItem[]): string {
  let text = '';
  for (const item of items) text += `${canonicalJson(item)}\n`;
  return text;
}

/** Writes NDJSON to a stream, no faster than the stream takes it. The stream stays open. */
export function ndjsonSink(stream: Writable): Sink {
  const encoder = new NdjsonEncoder();
  return {
    write(items) {
      // A copy, since a stream may keep what it is given.
      const bytes = Buffer.from(encoder.encode(items));
      return new Promise((resolve, reject) => stream.write(bytes, (error) => (error ? reject(error) : resolve())));
    },
  };
}
