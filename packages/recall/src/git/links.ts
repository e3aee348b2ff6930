import { type Remote, remoteAt } from './remote.ts';

export interface Link {
  /** A bare `#12` does not say which it is, and is an `issue`. GitHub forwards that to a pull request. */
  kind: 'pull_request' | 'issue';
  number: number;
  /** `#12`, `!12` or `acme/shop#12` */
  label: string;
  /** These two are null where neither the repository nor the message tells the site. */
  url: string | null;
  remote: Remote | null;
}

const PULL_PATHS = {
  github: 'pull',
  gitlab: '-/merge_requests',
  bitbucket: 'pull-requests',
  gitea: 'pulls',
  other: 'issues',
} as const;
const PULL_SUBJECT =
  /^Merge pull request #(\d+)|^Merge pull request '.{0,500}' \(#(\d+)\) from|\((?:pull request )?#(\d+)\)$/;
const CODE = /`[^`\n]{1,500}`/g;
const ITEM_URL = /^(https?:\/\/[^?#]+?)(?:\/-)?\/(issues|pulls?|merge_requests|pull-requests)\/([1-9]\d{0,8})(?!\w)/;
const SHORT = /^(?:([\w.-]+(?:\/[\w.-]+)+)?([#!])|GH-)([1-9]\d{0,8})(?![\w-])/i;
const [LONGEST_MESSAGE, LONGEST_WORD, MOST_LINKS] = [100_000, 500, 50];

/** What a commit's message names, each once, its own pull request first. Redact the message before. */
export function linksOf(message: string, remote: Remote | null): Link[] {
  const text = message.slice(0, LONGEST_MESSAGE).replace(CODE, ' ');
  const own = PULL_SUBJECT.exec(text.split('\n', 1)[0]?.trim() ?? '');
  // GitLab numbers merge requests apart, and writes them with `!`.
  const named = own && remote?.forge !== 'gitlab' ? [link('pull_request', own.slice(1).join(''), remote, remote)] : [];
  for (const word of text.split(/[\s()<>[\],;"'*]+/)) {
    const found = word.length <= LONGEST_WORD && linkIn(word.replace(/^[a-z-]+:(?!\/)/i, ''), remote);
    if (found) named.push(found);
  }
  const links = new Map<string, Link>();
  for (const each of named) {
    const key = each.label.toLowerCase();
    if (links.get(key)?.kind !== 'pull_request') links.set(key, each);
  }
  return [...links.values()].slice(0, MOST_LINKS);
}

function linkIn(word: string, home: Remote | null): Link | null {
  const [, base, section, item] = ITEM_URL.exec(word) ?? [];
  if (base && item) {
    const remote = remoteAt(base);
    const forge = section === 'merge_requests' ? 'gitlab' : remote?.forge;
    return remote && forge
      ? link(section === 'issues' ? 'issue' : 'pull_request', item, { ...remote, forge }, home)
      : null;
  }
  const [, path, sign, number] = SHORT.exec(word) ?? [];
  if (!number || path?.split('/').some((name) => /^\.+$/.test(name))) return null;
  const forge = home?.forge ?? 'other';
  const takesGroups = forge === 'gitlab' || forge === 'other';
  // `src/db/pool.ts#12` is a place in a file.
  if (!takesGroups && (sign === '!' || (path?.split('/').length ?? 0) > 2)) return null;
  const remote = home && { ...home, path: path ?? home.path, forge: sign === '!' ? ('gitlab' as const) : forge };
  const found = link(sign === '!' ? 'pull_request' : 'issue', number, remote, home);
  return remote ? found : { ...found, label: `${path ?? ''}${sign ?? '#'}${number}` };
}

function link(kind: Link['kind'], digits: string, remote: Remote | null, home: Remote | null): Link {
  const number = Number(digits);
  if (!remote) return { kind, number, label: `#${number}`, url: null, remote };
  const { forge, site, path } = remote;
  const section = kind === 'pull_request' ? PULL_PATHS[forge] : forge === 'gitlab' ? '-/issues' : 'issues';
  const isElsewhere = home !== null && site !== home.site;
  const isHome = !isElsewhere && path.toLowerCase() === home?.path.toLowerCase();
  const where = isHome ? '' : isElsewhere ? `${site.replace(/^\w+:\/\//, '')}/${path}` : path;
  const sign = kind === 'pull_request' && forge === 'gitlab' ? '!' : '#';
  return { kind, number, label: `${where}${sign}${number}`, url: `${site}/${path}/${section}/${number}`, remote };
}
