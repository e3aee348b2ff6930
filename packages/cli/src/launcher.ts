#!/usr/bin/env node
import { ChunkLoader, purposeOf } from './chunk-loader.ts';
import type * as Main from './main.ts';

const { main } = new ChunkLoader(__dirname, purposeOf(process.argv[2]), require).require('./main.cjs') as typeof Main;

void main(process.argv.slice(2)).then((code) => {
  process.exitCode = code;
});
