import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { ADAPTERS, verifyLog } from '@memscribe/capture';
import { type Adapter, type CaptureItem, isNode, itemsOf } from '@memscribe/core';
import fc from 'fast-check';
import { damagedLogs } from './arbitraries.ts';
import { type Fixture, listFixtures, parseFixture } from './fixtures.ts';
import { staleGoldens } from './goldens.ts';
import { captureBytes, captureResuming, PROPERTIES } from './properties.ts';
import { SCENARIOS } from './scenarios.ts';

/** A test for any runner. It throws when it fails. */
export interface TestCase {
  name: string;
  run(): void | Promise<void>;
}

export interface ConformanceOptions {
  /** The folder that holds `fixtures/` and `fixtures-expected/`. */
  root: string;
  adapter: Adapter;
  seed?: number;
  /** How many damaged logs each property is tried on. */
  runs?: number;
}

/** All that an adapter must pass: its goldens, the scenarios, and the five rules on its fixtures, whole and damaged. */
export function conformanceSuite({ root, adapter, seed = 1, runs = 100 }: ConformanceOptions): TestCase[] {
  const fixtures = listFixtures(root, [adapter]);
  const lineFixtures = fixtures.filter((fixture) => fixture.path.endsWith('.jsonl'));
  const samples = lineFixtures.map((fixture) => readFileSync(fixture.path, 'utf8'));
  const properties = Object.entries(samples.length > 0 ? PROPERTIES : {}).map(([name, property]) => ({
    name: `damaged logs: ${name}`,
    run() {
      const cuts = fc.array(fc.noBias(fc.nat()), { minLength: 1, maxLength: 5 });
      fc.assert(
        fc.property(damagedLogs(samples), cuts, (log, at) => property(adapter, log, at)),
        { seed, numRuns: runs },
      );
    },
  }));
  return [
    ...fixtures.flatMap(fixtureCases),
    ...lineFixtures.flatMap(lineCases),
    ...scenarioCases(fixtures),
    ...properties,
  ];
}

function fixtureCases(fixture: Fixture): TestCase[] {
  return casesOf(fixture, {
    async 'matches its goldens'() {
      const diffs = (await staleGoldens(fixture)).map((golden) => golden.diff);
      assert.ok(diffs.length === 0, `Read this; if it is right, run "npm run bless".\n${diffs.join('\n')}`);
    },
    async 'is told from the other tools, and keeps the five rules'() {
      const { source, violations } = await verifyLog(fixture.path, {
        adapters: [...ADAPTERS.filter((each) => each !== fixture.adapter), fixture.adapter],
      });
      assert.deepEqual({ source, violations }, { source: fixture.adapter.source, violations: [] });
    },
  });
}

function lineCases(fixture: Fixture): TestCase[] {
  const { adapter, path } = fixture;
  return casesOf(fixture, {
    'can be saved and resumed at every record'() {
      const log = readFileSync(path);
      const lineEnds = Array.from(log.toString('latin1').matchAll(/\n/g), (match) => match.index + 1);
      assert.deepEqual(captureResuming(adapter, log, lineEnds), captureBytes(adapter, log));
    },
    'gives the same with a BOM, CRLF, blank lines and no last line end'() {
      const text = readFileSync(path, 'utf8');
      const resaved = `\uFEFF${text.trimEnd().replaceAll('\n', '\r\n\r\n')}`;
      const read = (log: string) => captureBytes(adapter, Buffer.from(log)).map(withoutPosition);
      assert.deepEqual(read(resaved), read(text));
    },
  });
}

/** A scenario needs a fixture from at least one version, and holds for each version that has one. */
function scenarioCases(fixtures: readonly Fixture[]): TestCase[] {
  return Object.entries(SCENARIOS).map(([slug, scenario]) => ({
    name: `${slug}: ${scenario.expectation}`,
    async run() {
      const logs = fixtures.filter((fixture) => fixture.scenario === slug);
      assert.ok(logs.length > 0, `there is no fixture of ${slug}`);
      for (const version of new Set(logs.map((log) => log.version))) {
        const items = (
          await Promise.all(logs.filter((log) => log.version === version).map((log) => parseFixture(log)))
        ).flat();
        assert.deepEqual(itemsOf(items, 'unknown'), []);
        scenario.check(items);
      }
    },
  }));
}

function casesOf(fixture: Fixture, cases: Record<string, TestCase['run']>): TestCase[] {
  return Object.entries(cases).map(([name, run]) => ({ name: `${fixture.name} ${name}`, run }));
}

function withoutPosition(item: CaptureItem): CaptureItem {
  return isNode(item) ? item : { ...item, provenance: { ...item.provenance, line: null, byte_offset: null } };
}
