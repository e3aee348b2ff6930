import type { EventBody } from '@memscribe/core';

const COMMITTING_VERB = /\b(?:commit|cherry-pick|revert|rebase|merge)\b/;
/** Git's report: `[main 139f40b] Subject`, `[main (root-commit) 139f40b] …`, `[detached HEAD 139f40b] …`. */
const COMMIT_REPORT = /^\[(?:detached HEAD|([^\s[]{1,250}))(?: \(root-commit\))? ([0-9a-f]{7,64})\] /gm;

/** Whether a shell command can make a commit. Only then is its output read for one: `cat` can print the same line. */
export function mayCommit(command: string): boolean {
  return command.includes('git') && COMMITTING_VERB.test(command);
}

/** The commits that git reports in a command's output. They stand even where a later step of the command failed. */
export function reportedCommits(callId: string | null, output: string): EventBody<'commit'>[] {
  return Array.from(output.matchAll(COMMIT_REPORT), ([, branch = null, sha = '']) => ({
    kind: 'commit',
    call_id: callId,
    sha,
    branch,
  }));
}
