// The last step of a build: runs the built command line on a few logs, and stores what V8 compiled for that.
import { closeSync, cpSync, mkdtempSync, openSync, readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { devNull, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { ChunkLoader } from '../packages/cli/src/chunk-loader.ts';
import type * as Main from '../packages/cli/src/main.ts';

const logs = readdirSync('fixtures', { recursive: true, encoding: 'utf8' })
  .filter((path) => /^(?:claude_code|codex)\b.*rejected_alternative/.test(path))
  .map((path) => resolve('fixtures', path))
  .sort();

// Its output goes nowhere, and nobody's own logs or rules are read.
closeSync(1);
openSync(devNull, 'w');
const home = mkdtempSync(join(tmpdir(), 'memscribe-build-'));
for (const name of Object.keys(process.env)) if (name.toUpperCase() !== 'PATH') delete process.env[name];
Object.assign(process.env, { HOME: home, USERPROFILE: home });
cpSync(logs[0] ?? '', join(home, '.claude', 'projects', 'shop', 'session.jsonl'));

// Bytecode is loaded under V8's default flags, so it must be stored under them.
const require = createRequire(resolve('dist/cli.cjs'));
const loader = new ChunkLoader(resolve('dist'), (name) =>
  name === 'node:v8' ? { setFlagsFromString: () => {} } : require(name),
);
const { main } = loader.require('./main.cjs') as typeof Main;
for (const command of [...logs.map((log) => ['parse', log, '--json']), ['sync'], ['sync']])
  process.exitCode ||= await main(command);
loader.saveBytecode();
rmSync(home, { recursive: true });
