import { parseStream } from '@memscribe/capture';
import { LIMITS } from '@memscribe/core';
import { describe, expect, test } from 'vitest';
import { ClaudeLog } from './support/logs.ts';
import { collect, memscribe, scratchFile } from './support/scratch.ts';

// Frames are built as RFC 8878 lays them out.
const MAGIC = [0x28, 0xb5, 0x2f, 0xfd];
const FULL_BLOCK = 128 * 1024;
const windowOf = (bytes) => [0, (Math.log2(bytes) - 10) << 3];
const raw = (text) => ({ type: 0, size: text.length, body: text });
const run = (size, char = ' ') => ({ type: 1, size, body: char });

function frame(blocks, header = windowOf(FULL_BLOCK)) {
  const encoded = blocks.flatMap(({ type, size, body }, index) => {
    const fields = Buffer.alloc(3);
    fields.writeUIntLE(8 * size + 2 * type + Number(index === blocks.length - 1), 0, 3);
    return [fields, Buffer.from(body)];
  });
  return Buffer.concat([Buffer.from([...MAGIC, ...header]), ...encoded]);
}

const [one, two] = new ClaudeLog()
  .user('One.')
  .user('Two.')
  .text.split(/(?<=\n)/);
const first = frame([raw(one)]);

async function read(...chunks) {
  const items = await collect(parseStream(chunks));
  return items.flatMap((item) => item.text ?? item.reason ?? []);
}

test('skippable frames, checksums and empty frames hold no data', async () => {
  const skippable = Buffer.from([0x5a, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 7, 7]);
  const summed = [frame([raw(two)], [4, 0]), Buffer.alloc(4)];
  const empty = frame([raw('')], [0x20, 0]);
  expect(await read(skippable, first, empty, ...summed, skippable)).toEqual(['One.', 'Two.']);
});

test('a window at the limit is read', async () => {
  expect(await read(first, frame([raw(two)], windowOf(LIMITS.zstdWindowBytes)))).toEqual(['One.', 'Two.']);
});

test.each([
  ['the next window past the limit', [0, windowOf(LIMITS.zstdWindowBytes)[1] + 1], 'has a window of 37748736 bytes'],
  ['a window of 1 GiB', windowOf(2 ** 30), 'has a window of 1073741824 bytes'],
  ['one segment of 4 GiB', [0xe0, 0, 0, 0, 0, 1, 0, 0, 0], 'has a window of 4294967296 bytes'],
  ['a dictionary', [1, 0, 9], 'needs a dictionary'],
])('%s ends the log', async (_case, header, cause) => {
  const hostile = frame([raw(two)], header);
  expect(await read(first, hostile)).toEqual(['One.', expect.stringContaining(`at byte ${first.length} ${cause}`)]);
  await expect(read(hostile)).rejects.toThrow(cause);
});

test('a block larger than the format allows is damage', async () => {
  expect(await read(first, frame([run(FULL_BLOCK + 1)]))).toEqual([
    'One.',
    expect.stringContaining('a block of 131073'),
  ]);
});

test('the built decoder stops at sequences that overrun their block', () => {
  // No literals, and 100 sequences that each copy 65,539 bytes.
  const body = [0, 100, 0x54, 0, 0, 52, ...Array(200).fill(0), 1];
  const log = Buffer.concat([first, frame([raw(two), { type: 2, size: body.length, body }])]);
  expect(memscribe(['parse', scratchFile(log)]).stdout).toContain('damaged zstd data: invalid zstd data');
});

describe('expansion', () => {
  const PAST = expect.stringContaining('expand past the limit');
  const blankLine = [run(FULL_BLOCK - 1), raw('\n')];
  const bomb = (bytes) =>
    frame([
      ...Array(bytes / FULL_BLOCK)
        .fill(blankLine)
        .flat(),
      raw(two),
    ]);

  test('just under the limit is read, and just over it is not', async () => {
    expect(await read(first, bomb(LIMITS.zstdFreeBytes - 8 * FULL_BLOCK))).toEqual(['One.', 'Two.']);
    expect(await read(first, bomb(LIMITS.zstdFreeBytes))).toEqual(['One.', PAST]);
  });

  test('a larger file may expand further', async () => {
    const padding = frame([raw(' '.repeat(FULL_BLOCK)), raw(' '.repeat(FULL_BLOCK))]);
    expect(await read(first, padding, bomb(LIMITS.zstdFreeBytes))).toEqual(['One.', 'Two.']);
  });

  test('empty blocks count where the window is large', async () => {
    const blocks = [...Array(2000).fill(raw('')), raw(two)];
    expect(await read(first, frame(blocks))).toEqual(['One.', 'Two.']);
    expect(await read(first, frame(blocks, windowOf(LIMITS.zstdWindowBytes)))).toEqual(['One.', PAST]);
  });
});
