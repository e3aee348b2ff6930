import { nameOf } from '@memscribe/store/query/git-places';

/** Where a repository is on the web. It holds nothing of the user or password in the remote's URL. */
export interface Remote {
  /** By the host's name, which is all there is to go by. */
  forge: 'github' | 'gitlab' | 'bitbucket' | 'gitea' | 'other';
  /** `https://github.com` */
  site: string;
  /** `acme/shop` */
  path: string;
}

const FORGES = [
  ['github', /\bgithub\b|\.ghe\.com$/],
  ['gitlab', /\bgitlab\b/],
  ['bitbucket', /^bitbucket\.org$/],
  ['gitea', /\b(?:gitea|forgejo|codeberg)\b/],
] as const;
/** `ssh.github.com` is for port 443, and `github.com-work` is how people name a second key in their SSH config. */
const SSH_ALIAS = /^(?:ssh\.|altssh\.|www\.)?(github\.com|gitlab\.com|bitbucket\.org)(?:[-_][\w-]+)?$/;

export function remoteAt(url: string | null): Remote | null {
  const [, named, lowerPath] = /^([\w.-]+)\/([\w.~%/-]+)$/.exec(nameOf(url) ?? '') ?? [];
  if (!url || !named || !lowerPath) return null;
  const start = url.toLowerCase().lastIndexOf(lowerPath);
  const spelt = url.slice(start, start + lowerPath.length);
  const path = spelt.toLowerCase() === lowerPath ? spelt : lowerPath;
  // The port of an SSH remote is not the web's.
  const [, scheme, port = ''] = /^(https?):\/\/(?:[^/]*@)?[^/:@]+(:\d+)?\//.exec(url) ?? [];
  const host = scheme ? named.replace(/^www\./, '') : named.replace(SSH_ALIAS, '$1');
  const forge = FORGES.find(([, pattern]) => pattern.test(host))?.[0] ?? 'other';
  return { forge, site: `${scheme ?? 'https'}://${host}${port}`, path };
}
