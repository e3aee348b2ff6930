// npm run demo [-- COMMAND…]: asks `why` in a scratch repository, one line of which a recorded session wrote.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

const home = realpathSync(mkdtempSync(join(tmpdir(), 'memscribe-demo-')));
const shop = join(home, 'shop');
const committedAt = '2026-12-30T06:00:00Z';
const env = { PATH: process.env.PATH, HOME: home, GIT_AUTHOR_DATE: committedAt, GIT_COMMITTER_DATE: committedAt };

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function git(...args: string[]): void {
  execFileSync('git', ['-c', 'user.name=dev', '-c', 'user.email=dev@example.com', ...args], {
    cwd: shop,
    env,
    stdio: 'ignore',
  });
}

try {
  const log = readFileSync('fixtures/claude_code/2.1.358/rejected_alternative.jsonl', 'utf8');
  write(
    join(home, '.claude/projects/shop/session.jsonl'),
    log.replaceAll('/srv/demo/shop', JSON.stringify(shop).slice(1, -1)),
  );
  write(join(shop, 'src/checkout.ts'), 'export const provider = "stripe";\n');
  git('init');
  git('remote', 'add', 'origin', 'https://github.com/example/shop.git');
  git('add', '.');
  git('commit', '-m', 'Take payments through Stripe (#41)');
  const command = process.argv.length > 2 ? process.argv.slice(2) : ['why', 'src/checkout.ts:1'];
  const { status } = spawnSync(process.execPath, [resolve('dist/cli.cjs'), ...command], {
    cwd: shop,
    env,
    stdio: 'inherit',
  });
  process.exitCode = status ?? 1;
} finally {
  rmSync(home, { recursive: true });
}
