// The last step of a build: runs the built command line on a few logs, and stores what V8 compiled for that.
import { closeSync, openSync, readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { devNull } from 'node:os';
import { resolve } from 'node:path';
import { ChunkLoader } from '../packages/cli/src/chunk-loader.ts';
import type * as Main from '../packages/cli/src/main.ts';

const logs = readdirSync('fixtures', { recursive: true, encoding: 'utf8' })
  .filter((path) => /^(?:claude_code|codex)\b.*rejected_alternative/.test(path))
  .map((path) => resolve('fixtures', path));

// Its output goes nowhere, and nobody's own rules are read.
closeSync(1);
openSync(devNull, 'w');
Object.assign(process.env, { XDG_CONFIG_HOME: resolve('dist'), MEMSCRIBE_CONFIG: '' });

// Bytecode is loaded under V8's default flags, so it must be stored under them.
const require = createRequire(resolve('dist/cli.cjs'));
const loader = new ChunkLoader(resolve('dist'), (name) =>
  name === 'node:v8' ? { setFlagsFromString: () => {} } : require(name),
);
const { main } = loader.require('./main.cjs') as typeof Main;
for (const log of logs.sort()) process.exitCode ||= await main(['parse', log, '--json']);
loader.saveBytecode();
