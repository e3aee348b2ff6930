import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type ParseOptions, parseFile } from '@memscribe/capture';
import type { Adapter, CaptureItem } from '@memscribe/core';

/** `fixtures/<tool>/<version>/<scenario>[.<part>].<extension>`. The parts of a scenario are its further logs. */
export interface Fixture {
  adapter: Adapter;
  version: string;
  scenario: string;
  /** `codex/0.177.3/subagent_thread.child` */
  name: string;
  path: string;
  /** Its goldens are this path with `.events.json` and `.nodes.json`. */
  goldenStem: string;
}

/** The fixtures of these adapters in the project at `root`, sorted. */
export function listFixtures(root: string, adapters: readonly Adapter[]): Fixture[] {
  return adapters.flatMap((adapter) =>
    entriesOf(join(root, 'fixtures', adapter.source)).flatMap((version) =>
      entriesOf(join(root, 'fixtures', adapter.source, version)).map((file) => {
        const name = `${adapter.source}/${version}/${file.replace(/\.\w+$/, '')}`;
        const path = join(root, 'fixtures', adapter.source, version, file);
        return {
          adapter,
          version,
          scenario: file.replace(/\..*/, ''),
          name,
          path,
          goldenStem: join(root, 'fixtures-expected', name),
        };
      }),
    ),
  );
}

export async function parseFixture({ path, adapter }: Fixture, options: ParseOptions = {}): Promise<CaptureItem[]> {
  const items: CaptureItem[] = [];
  for await (const item of parseFile(path, { as: adapter, ...options })) items.push(item);
  return items;
}

function entriesOf(folder: string): string[] {
  return existsSync(folder)
    ? readdirSync(folder)
        .filter((entry) => !entry.startsWith('.'))
        .sort()
    : [];
}
