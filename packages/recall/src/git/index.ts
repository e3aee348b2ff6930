// Git's side of `why`.
export { type Blame, type BlamedLine, blame, type Change, type Commit, type LineRange } from './blame.ts';
export { type Discussion, type DiscussionOptions, fetchDiscussions, type Post } from './discussions.ts';
export { type FileHistory, historyOf } from './history.ts';
export { type Introductions, introducedBy } from './introduced-by.ts';
export { type Link, linksOf } from './links.ts';
export type { Remote } from './remote.ts';
export { openRepository, pathIn, type Repository } from './repository.ts';
export { type GitResult, runGit } from './run-git.ts';
