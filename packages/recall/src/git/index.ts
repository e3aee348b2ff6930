// Git's side of `why`. Coming next:
//   introducedBy(repository, blame) → { lines: [{ line, introduced: Change | null }], messages: Map<sha, string> }
//   linksOf(message, remote) → Link[]      historyOf(repository, path)      fetchDiscussions(links, options)
export { type Blame, type BlamedLine, blame, type Change, type Commit, type LineRange } from './blame.ts';
export type { Remote } from './remote.ts';
export { openRepository, pathIn, type Repository } from './repository.ts';
export { type GitResult, runGit } from './run-git.ts';
