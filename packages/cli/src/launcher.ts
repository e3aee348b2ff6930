#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { ChunkLoader, purposeOf } from './chunk-loader.ts';
import type * as Main from './main.ts';

/** Resolving its name would load a part of Node that nothing else needs. */
const SQLITE = '@photostructure/sqlite';
const BUNDLED_SQLITE = `${__dirname}/../node_modules/${SQLITE}/dist/index.cjs`;
const requireOther = (name: string): unknown =>
  require(name === SQLITE && existsSync(BUNDLED_SQLITE) ? BUNDLED_SQLITE : name);

const { main } = new ChunkLoader(__dirname, purposeOf(process.argv[2]), requireOther).require(
  './main.cjs',
) as typeof Main;

void main(process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});
