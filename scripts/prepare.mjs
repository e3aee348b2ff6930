// Builds `dist` after `npm ci`, before `npm pack`, and when npm installs the package from a git URL.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

function npm(...args) {
  // A global install passes its flags down; these two keep the work in this folder.
  const command = [process.env.npm_execpath, ...args, '--global=false', '--prefix=.'];
  // `npm pack` prints its result on stdout, so ours goes to stderr.
  execFileSync(process.execPath, command, { stdio: ['ignore', process.stderr, process.stderr] });
}

/** `npm install -g git+…` links the global folder to a clone that it is about to delete. */
function detachGlobalFolderFromClone() {
  const lib = process.platform === 'win32' ? '' : 'lib';
  const folder = join(process.env.npm_config_global_prefix, lib, 'node_modules', 'memscribe');
  if (!existsSync(folder) || realpathSync(folder) !== realpathSync('.')) return;
  unlinkSync(folder);
  mkdirSync(folder);
}

if (process.env.npm_config_global === 'true' && /git-clone\w+$/.test(process.cwd())) detachGlobalFolderFromClone();
if (!existsSync('node_modules/tsdown')) npm('ci', '--include=dev', '--ignore-scripts');
npm('run', '--silent', 'build');
