import { isShared } from '@memscribe/store';

/** What to do next with a store that holds nothing. */
export function adviceOnEmpty(location: string): string {
  return isShared(location)
    ? 'no sessions are stored yet. List projects under "share" in memscribe.toml, then run "memscribe sync"'
    : 'no sessions are stored yet. "memscribe sync" stores the logs that your agents have written, and "memscribe setup" those to come';
}

export const NO_MATCH = 'no session passes the filters';
