// The last step of a build: runs the built command line on a few logs, and stores what V8 compiled for that.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const logs = readdirSync('fixtures', { recursive: true, encoding: 'utf8' })
  .filter((path) => /^(?:claude_code|codex)\b.*rejected_alternative/.test(path))
  .map((path) => resolve('fixtures', path))
  .sort();

// Nobody's own logs or rules are read.
const home = mkdtempSync(join(tmpdir(), 'memscribe-build-'));
const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home };

/** In a process of its own, since V8 shares compiled functions between scripts of one source. */
function storeFor(...commands: string[][]): void {
  const args = [resolve('scripts/run-for-bytecode.cjs'), JSON.stringify(commands)];
  execFileSync(process.execPath, args, { cwd: home, env, stdio: ['ignore', 'ignore', 'inherit'] });
}

try {
  storeFor(...logs.map((log) => ['parse', log, '--json']));
  cpSync(logs[0] ?? '', join(home, '.claude', 'projects', 'shop', 'session.jsonl'));
  storeFor(['sessions'], ['replay']);
  storeFor(['sync']);
} finally {
  rmSync(home, { recursive: true });
}
