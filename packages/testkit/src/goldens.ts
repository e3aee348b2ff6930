import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type CaptureItem, canonicalJson, isNode } from '@memscribe/core';
import { createPatch } from 'diff';
import { type Fixture, parseFixture } from './fixtures.ts';

/** A golden that is missing, or is not what its fixture gives now. */
export interface StaleGolden {
  path: string;
  diff: string;
  content: string;
}

export async function staleGoldens(fixture: Fixture): Promise<StaleGolden[]> {
  const items = await parseFixture(fixture, { redact: false, raw: false });
  return [
    ...staleFile(`${fixture.goldenStem}.events.json`, render(items.filter((item) => !isNode(item)))),
    ...staleFile(`${fixture.goldenStem}.nodes.json`, render(items.filter(isNode))),
  ];
}

/** Nothing where the file at `path` holds `content`. */
export function staleFile(path: string, content: string): StaleGolden[] {
  const blessed = existsSync(path) ? readFileSync(path, 'utf8') : '';
  return blessed === content
    ? []
    : [{ path, content, diff: createPatch(path, blessed, content, '', '', { context: 0 }) }];
}

/** Writes each golden that `accept` agrees to, and gives how many it did not. Nothing else writes a golden. */
export async function bless(
  goldens: readonly StaleGolden[],
  accept: (golden: StaleGolden) => Promise<boolean>,
): Promise<number> {
  let declined = 0;
  for (const golden of goldens) {
    if (await accept(golden)) {
      mkdirSync(dirname(golden.path), { recursive: true });
      writeFileSync(golden.path, golden.content);
    } else declined++;
  }
  return declined;
}

/** A JSON array with an item on each line. */
function render(items: readonly CaptureItem[]): string {
  return items.length === 0 ? '[]\n' : `[\n${items.map(canonicalJson).join(',\n')}\n]\n`;
}
