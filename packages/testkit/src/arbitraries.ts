import { isJsonObject, type Json, tryParseJson } from '@memscribe/core';
import fc from 'fast-check';

type Damage = (lines: string[]) => string[];

const oddValue = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }) as fc.Arbitrary<Json>,
  fc.constantFrom<Json>(null, '', 0, -1, 1e21, 0.5, [], {}, [null], '__proto__', 'constructor', 'a#usage', '\ud83d'),
);

/** The logs in `samples`, with up to six kinds of damage each. */
export function damagedLogs(samples: readonly string[]): fc.Arbitrary<Buffer> {
  const allLines = samples.flatMap((sample) => sample.split('\n'));
  const at = (change: (line: string, lines: string[]) => string[]): fc.Arbitrary<Damage> =>
    fc
      .nat()
      .map(
        (index) => (lines) =>
          lines.toSpliced(index % (lines.length || 1), 1, ...change(lines[index % lines.length] ?? '', lines)),
      );
  const damage = fc.oneof(
    at(() => []),
    at((line) => [line, line]),
    at((line) => [`\0\0${line}\r`, '']),
    fc.nat().chain((cut) => at((line) => [line.slice(0, cut % (line.length + 1))])),
    fc.string({ unit: 'binary' }).chain((noise) => at((line) => [noise, line])),
    oddValue.chain((value) => at((line) => [JSON.stringify(value), line])),
    fc.constantFrom(...allLines).chain((other) =>
      fc.oneof(
        at((line) => [other, line]),
        at((line) => [line + other]),
      ),
    ),
    {
      weight: 6,
      arbitrary: fc.tuple(fc.nat(), oddValue).chain(([field, value]) => at((line) => [withField(line, field, value)])),
    },
  );
  return fc
    .tuple(fc.constantFrom(...samples), fc.array(damage, { maxLength: 6 }))
    .map(([sample, damages]) =>
      Buffer.from(damages.reduce((lines, apply) => apply(lines), sample.split('\n')).join('\n')),
    );
}

/** The line with one of its fields, at any depth, set to `value`. */
function withField(line: string, pick: number, value: Json): string {
  const record = tryParseJson(line);
  const setters: (() => void)[] = [];
  const visit = (holder: Json | undefined): void => {
    if (!isJsonObject(holder) && !Array.isArray(holder)) return;
    for (const [key, member] of Object.entries(holder)) {
      setters.push(() => Reflect.set(holder, key, value));
      visit(member);
    }
  };
  visit(record);
  setters[pick % setters.length]?.();
  return record === undefined ? line : JSON.stringify(record);
}
