// A repository may have come from anyone, so git is run in a way that leaves its config no program to start.
import { spawn } from 'node:child_process';
import { delimiter, dirname, isAbsolute } from 'node:path';

export interface GitFolder {
  top: string;
  /** The names of the filters that the config defines. Git would run them on the working file. */
  filters: readonly string[];
  /** Why the config could not be read, without which git is not safe to run. */
  unusable?: GitResult;
}

export interface GitResult {
  /** `missing`: git is not installed. `cut`: it was stopped at `mostBytes` or `seconds`, and `stdout` is the start. */
  outcome: 'ok' | 'failed' | 'missing' | 'cut';
  stdout: string;
  /** One line on why the outcome is not `ok`. */
  problem: string | null;
}

export interface GitOptions {
  input?: string;
  mostBytes?: number;
  seconds?: number;
}

const SETTINGS = [
  'core.fsmonitor=',
  'core.hooksPath=/dev/null',
  'core.quotePath=false',
  'core.bigFileThreshold=512k',
  'safe.bareRepository=explicit',
  'log.showSignature=false',
  'i18n.logOutputEncoding=UTF-8',
];
const NO_DIFF_PROGRAMS = ['--no-textconv', '--no-ext-diff'];
const DIFFING = new Set(['blame', 'log', 'show', 'diff', 'diff-tree', 'diff-index']);
/** Any other of git's variables may be a hook's, and point at another repository. */
const KEPT_VARIABLES = /^(?!GIT_)|^GIT_(?:CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)|EXEC_PATH)$/i;

/** Never rejects. `command` only reads, and paths in `args` are literal. */
export function runGit(folder: GitFolder, args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
  const { input, mostBytes = 64 << 20, seconds = 60 } = options;
  return new Promise((resolve) => {
    const refuse = (problem: string): void => resolve({ outcome: 'failed', stdout: '', problem });
    if (folder.unusable) return resolve({ ...folder.unusable, stdout: '' });
    if (folder.filters.some((name) => name.includes('='))) return refuse('a git filter cannot be turned off');
    if ([folder.top, ...args].some((arg) => arg.includes('\0'))) return refuse('a path holds a NUL');
    const child = spawn('git', argumentsFor(folder, args), { env: environment(folder), windowsHide: true });
    const chunks: Buffer[] = [];
    let [bytes, said] = [0, ''];
    const end = (outcome: GitResult['outcome'], problem: string | null): void => {
      clearTimeout(timer);
      resolve({ outcome, stdout: Buffer.concat(chunks.splice(0)).toString(), problem });
    };
    const cut = (problem: string): void => {
      end('cut', problem);
      child.stdout.destroy();
      child.kill();
    };
    const timer = setTimeout(cut, seconds * 1000, `git ${args[0]} took more than ${seconds} s`);
    child.on('error', (error: NodeJS.ErrnoException) =>
      error.code === 'ENOENT' ? end('missing', 'git is not installed') : end('failed', error.message),
    );
    child.on('close', (code) => (code === 0 ? end('ok', null) : end('failed', problemIn(said))));
    child.stdout.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes > mostBytes) cut(`git ${args[0]} gave more than ${mostBytes} bytes`);
    });
    child.stderr.on('data', (chunk: Buffer) => {
      said = `${said}${chunk}`.slice(-4000);
    });
    // Git may end before it has read everything, and its exit code then says why.
    child.stdin.on('error', () => {}).end(input);
  });
}

function argumentsFor({ top, filters }: GitFolder, [command = '', ...rest]: readonly string[]): string[] {
  const unfiltered = ['lfs', ...filters].flatMap((name) =>
    ['clean=', 'smudge=', 'process=', 'required=false'].map((setting) => `filter.${name}.${setting}`),
  );
  const settings = [...SETTINGS, ...unfiltered].flatMap((setting) => ['-c', setting]);
  const plain = DIFFING.has(command) ? NO_DIFF_PROGRAMS : [];
  return ['-C', top, '--no-pager', '--literal-pathspecs', ...settings, command, ...plain, ...rest];
}

function environment({ top }: GitFolder): NodeJS.ProcessEnv {
  const kept: NodeJS.ProcessEnv = {};
  for (const [name, value = ''] of Object.entries(process.env)) {
    // With `.` on the path, the repository could bring its own git.
    if (name.toUpperCase() === 'PATH') kept[name] = value.split(delimiter).filter(isAbsolute).join(delimiter);
    else if (KEPT_VARIABLES.test(name)) kept[name] = value;
  }
  return {
    ...kept,
    LC_ALL: 'C',
    // A broken `.git` must not lead git to a config that was not looked at.
    GIT_CEILING_DIRECTORIES: dirname(top),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    GIT_NO_LAZY_FETCH: '1',
    // A git that is too old for the line above finds no way to fetch.
    GIT_ALLOW_PROTOCOL: '',
  };
}

const problemIn = (said: string): string => /^fatal: (.+)/m.exec(said)?.[1] ?? (said.split('\n')[0] || 'git failed');

const ESCAPED: Record<string, string> = { a: '\x07', b: '\b', t: '\t', n: '\n', v: '\v', f: '\f', r: '\r' };

/** Blame and patches have no `-z`: they write an odd path as a C string. */
export function unquoted(path: string): string {
  if (!path.startsWith('"')) return path;
  return path
    .slice(1, -1)
    .replace(/\\(\d{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPED[code] ?? code),
    );
}
