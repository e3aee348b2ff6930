// Logs that punish work which is not linear. Their records have the fields of Claude Code's fixtures.
import { createHash } from 'node:crypto';
import type { Json, JsonObject } from '@memscribe/core';

export interface Shape {
  name: string;
  /** At 1x. */
  size: number;
  lines(size: number): Iterable<string>;
}

const PATH = '/srv/demo/shop/src/prices.ts';
const DECISION = 'Use Stripe rather than PayPal for checkout.';

export const SHAPES: readonly Shape[] = [
  {
    name: 'Edits in one session',
    size: 20_000,
    *lines(size) {
      const session = new Session(0);
      yield session.user(DECISION);
      for (let edit = 0; edit < size; edit++) {
        yield* session.call('Edit', { file_path: PATH, old_string: codeLine(edit), new_string: codeLine(edit + 1) });
      }
    },
  },
  {
    name: 'Short sessions in one file',
    size: 10_000,
    *lines(size) {
      for (let serial = 0; serial < size; serial++) {
        const session = new Session(serial);
        yield session.user(DECISION);
        yield* session.call('Edit', { file_path: PATH, old_string: 'paypal', new_string: 'stripe' });
      }
    },
  },
  {
    name: 'Bytes of a prompt with no full stop',
    size: 5_000_000,
    lines: (size) => [new Session(0).user(''.padEnd(size, 'we should use this rather than that and never the other '))],
  },
  {
    name: 'Lines of an edited file',
    size: 10_000,
    lines(size) {
      // Lines change and move all through the file, so that a common start or end saves nothing.
      const before = Array.from({ length: size }, (_, index) => codeLine(index));
      const after = before.map((line, index) => {
        if (index % 10 === 0) return codeLine(size + index);
        return index % 100 === 55 ? codeLine(size - index) : line;
      });
      const edit = { file_path: PATH, old_string: before.join('\n'), new_string: after.join('\n') };
      return new Session(0).call('Edit', edit);
    },
  },
  {
    name: 'Bytes of a line of base64',
    size: 5_000_000,
    lines(size) {
      const noise = createHash('shake256', { outputLength: 0.75 * size }).digest('base64');
      return new Session(0).call('Bash', { command: 'base64 -w0 photo.png' }, noise);
    },
  },
];

const codeLine = (index: number): string => `export const price${index} = ${index % 977};`;
const uuid = (high: number, low: number): string => `${hex(high, 8)}-0000-4000-8000-${hex(low, 12)}`;
const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, '0');

/** Makes the lines of one session, each record hanging from the one before. */
class Session {
  readonly #serial: number;
  #records = 0;

  constructor(serial: number) {
    this.#serial = serial;
  }

  user(content: Json): string {
    return this.#line('user', { content });
  }

  call(name: string, input: JsonObject, output = 'Done.'): string[] {
    const id = `toolu_${hex(this.#serial, 8)}${hex(this.#records, 12)}`;
    return [
      this.#line('assistant', { model: 'demo', content: [{ type: 'tool_use', id, name, input }] }),
      this.user([{ type: 'tool_result', tool_use_id: id, content: output }]),
    ];
  }

  #line(type: 'user' | 'assistant', message: JsonObject): string {
    const index = ++this.#records;
    const record = {
      parentUuid: index === 1 ? null : uuid(this.#serial, index - 1),
      isSidechain: false,
      type,
      message: { role: type, ...message },
      uuid: uuid(this.#serial, index),
      timestamp: new Date(Date.UTC(2026, 0, 1, 0, 0, index)).toISOString(),
      cwd: '/srv/demo/shop',
      sessionId: uuid(this.#serial, 0),
      version: '2.1.100',
    };
    return `${JSON.stringify(record)}\n`;
  }
}
