import { readFileSync } from 'node:fs';
import { ADAPTERS } from '@memscribe/capture';
import type { Adapter, CaptureItem } from '@memscribe/core';
import { captureBytes, listFixtures } from '@memscribe/testkit';

/** The JSON Lines fixtures of one adapter. */
export function fixtureLogs(root: string, adapter: Adapter): Buffer[] {
  return listFixtures(root, [adapter])
    .filter(({ path }) => path.endsWith('.jsonl'))
    .map(({ path }) => readFileSync(path));
}

/** The events and nodes of all fixtures. */
export function fixtureItems(root: string): CaptureItem[] {
  return ADAPTERS.flatMap((adapter) => fixtureLogs(root, adapter).flatMap((log) => captureBytes(adapter, log)));
}
