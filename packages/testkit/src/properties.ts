import assert from 'node:assert/strict';
import { InvariantChecker, LogCapture, type LogCaptureOptions, toNdjson } from '@memscribe/capture';
import { type Adapter, type CaptureItem, isNode } from '@memscribe/core';
import { captureItemSchema } from '@memscribe/core/schema';

/** Throws where it does not hold for `log`. `cuts` are any numbers; they choose the places at which it is split. */
export type Property = (adapter: Adapter, log: Buffer, cuts: readonly number[]) => void;

/** What must hold for any bytes at all. */
export const PROPERTIES: Readonly<Record<string, Property>> = {
  'never throws, seq rises, ids are unique and nodes have evidence'(adapter, log) {
    const checker = new InvariantChecker();
    for (const item of captureBytes(adapter, log)) checker.add(item);
    checker.end(linesOf(log).length);
    assert.deepEqual(checker.violations, []);
  },

  'every item meets the schema'(adapter, log) {
    for (const item of captureBytes(adapter, log)) captureItemSchema.parse(item);
  },

  'every record can be read back'(adapter, log) {
    const raws = captureBytes(adapter, log, { redact: false }).flatMap((item) =>
      isNode(item) ? [] : (item.raw ?? []),
    );
    const lines = linesOf(log);
    const isPublic = (_text: string, index: number): boolean =>
      !adapter.privateFields?.some((path) => lines[index]?.includes(path.at(-1) ?? ''));
    assert.deepEqual(raws.filter(isPublic), lines.filter(isPublic));
  },

  'a second run, in any chunks, gives the same bytes'(adapter, log, cuts) {
    const capture = new LogCapture(adapter);
    const bounds = [0, ...offsetsIn(log, cuts), log.length];
    const items = bounds.slice(1).flatMap((end, index) => capture.write(log.subarray(bounds[index], end)));
    assert.equal(toNdjson([...items, ...capture.end()]), toNdjson(captureBytes(adapter, log)));
  },

  'emitting only nodes or only events changes neither'(adapter, log) {
    const all = captureBytes(adapter, log);
    assert.deepEqual(captureBytes(adapter, log, { emit: 'nodes' }), all.filter(isNode));
    assert.deepEqual(
      captureBytes(adapter, log, { emit: 'events' }),
      all.filter((item) => !isNode(item)),
    );
  },

  'a prefix of the lines gives a prefix of the nodes'(adapter, log, cuts) {
    const whole = captureBytes(adapter, log, { emit: 'nodes' });
    for (const offset of offsetsIn(log, cuts)) {
      const nodes = captureBytes(adapter, log.subarray(0, log.lastIndexOf('\n', offset) + 1), { emit: 'nodes' });
      assert.deepEqual(nodes, whole.slice(0, nodes.length));
    }
  },

  'saving and restoring the state anywhere changes nothing'(adapter, log, cuts) {
    assert.equal(toNdjson(captureResuming(adapter, log, offsetsIn(log, cuts))), toNdjson(captureBytes(adapter, log)));
  },
};

/** The events and nodes of a whole JSON Lines log. */
export function captureBytes(adapter: Adapter, log: Uint8Array, options: LogCaptureOptions = {}): CaptureItem[] {
  const capture = new LogCapture(adapter, options);
  return [...capture.write(log), ...capture.end()];
}

/** The same, by a new capture at each of the sorted offsets, which knows only the checkpoint of the one before. */
export function captureResuming(adapter: Adapter, log: Buffer, offsets: readonly number[]): CaptureItem[] {
  let capture = new LogCapture(adapter);
  const items = [...offsets, log.length].flatMap((end) => {
    const resume = JSON.parse(JSON.stringify(capture.checkpoint()));
    capture = new LogCapture(adapter, { resume });
    return capture.write(log.subarray(resume.offset, end));
  });
  return [...items, ...capture.end()];
}

function offsetsIn(log: Buffer, cuts: readonly number[]): number[] {
  return cuts.map((cut) => cut % (log.length + 1)).sort((a, b) => a - b);
}

/** The records of a log, found the plain way. */
export function linesOf(log: Buffer): string[] {
  return new TextDecoder()
    .decode(log)
    .split(/\r?\n|\r$/)
    .filter((line) => line.trim() !== '');
}
