import { fork } from 'node:child_process';
import { parseArguments } from '../command.ts';
import { reportError, warn } from '../output.ts';
import type { HookJob, HookNews } from '../setup/hook-job.ts';
import { readPayload } from '../setup/hook-payload.ts';

export const help: string = `Store the transcript that a Claude Code or Codex hook names on stdin. "memscribe setup" has them call it.
It always exits 0, and leaves to the background what takes longer than two seconds.

Usage: memscribe hook [OPTIONS] < PAYLOAD

Options:
  --recall       When a session starts, print the project's standing bans for the agent. Else it prints nothing
  --db STORE     A file or a postgres:// URL (default: $MEMSCRIBE_DB, else your data folder)
  --config FILE  Your own rules (default: memscribe.toml in your config folder)
`;

/** From the start of the process. Codex gives a hook three seconds at most when a session ends. */
const BUDGET_MS = 2000;
/** Holds the child's job. Other users can read a command line, and a store's URL may have a password. */
const JOB_VARIABLE = 'MEMSCRIBE_HOOK_JOB';

export async function run(args: string[]): Promise<number> {
  process.stderr.on('error', () => {});
  try {
    const job = process.env[JOB_VARIABLE];
    if (job) await (await import('../setup/hook-job.ts')).doHookJob(JSON.parse(job));
    else await handOver(args);
  } catch (error) {
    reportError(error);
  }
  return 0;
}

/** All the work is a detached child's, so that nothing in it can hold up the agent. */
async function handOver(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const { values } = parseArguments(args, { db: text, config: text, recall: { type: 'boolean' }, 'added-by': text });
  const job: HookJob = { ...(await readPayload(process.stdin, BUDGET_MS / 2)), ...values };
  const env = { ...process.env, [JOB_VARIABLE]: JSON.stringify(job) };
  const options = { env, detached: true, stdio: 'ignore', windowsHide: true } as const;
  const child = fork(process.argv[1] ?? '', ['hook'], options);
  let output = '';
  const problems = await new Promise<string[]>((resolve) => {
    setTimeout(resolve, Math.max(0, BUDGET_MS - performance.now()), []).unref();
    child.on('message', (news: HookNews) => {
      if ('output' in news) output = news.output;
      else resolve(news.problems);
    });
    child.on('disconnect', () => resolve([]));
    child.on('error', ({ message }) => resolve([message]));
  });
  if (child.connected) child.disconnect();
  child.unref();
  if (output) process.stdout.on('error', () => {}).write(output);
  problems.forEach(warn);
}
