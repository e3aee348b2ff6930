import { LIMITS } from '@memscribe/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineSplitter } from './line-splitter.ts';

function split(chunks) {
  const splitter = new LineSplitter();
  return [...chunks.flatMap((chunk) => splitter.push(chunk)), ...splitter.end()];
}

test('gives each line with its number and offset, without BOM and line end', () => {
  expect(split([Buffer.from('\uFEFFa\r\n \r\né\u2028b\nc')])).toEqual([
    { text: 'a', line: 1, byte_offset: 3 },
    { text: 'é\u2028b', line: 3, byte_offset: 9 },
    { text: 'c', line: 4, byte_offset: 16 },
  ]);
});

test('byte by byte, through one reused buffer, gives the same', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'é', '😀', '\n', '\r', ' ', '\uFEFF') });
  fc.assert(
    fc.property(text, (input) => {
      const [splitter, buffer] = [new LineSplitter(), Buffer.alloc(1)];
      const records = [...Buffer.from(input)].flatMap((byte) => splitter.push(buffer.fill(byte)));
      expect([...records, ...splitter.end()]).toEqual(split([Buffer.from(input)]));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a line at the limit is read; one past it is reported, and the next keeps its place', () => {
  const longest = Buffer.alloc(LIMITS.lineBytes, 'x');
  const [fits, tooLong, next] = split([longest, Buffer.from('\nx'), longest, Buffer.from('\nnext')]);
  expect(fits.text).toHaveLength(LIMITS.lineBytes);
  expect(tooLong).toMatchObject({
    text: null,
    line: 2,
    problem: expect.stringContaining(`${LIMITS.lineBytes + 1} bytes`),
  });
  expect(next).toEqual({ text: 'next', line: 3, byte_offset: 2 * LIMITS.lineBytes + 3 });
});
