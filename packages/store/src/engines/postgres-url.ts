import { storeError } from './engine.ts';

/**
 * The URL as messages show it: without its password and its parameters. One that could be misread is refused, because
 * a piece of its password would then pass for a host, a user or a database, which errors repeat.
 */
export function nameOfUrl(url: string): string {
  const [, authority = '', path = '', query = ''] = /^postgres(?:ql)?:\/\/([^/?]*)([^?]*)\??(.*)$/is.exec(url) ?? [];
  const at = authority.lastIndexOf('@');
  const [user = ''] = authority.slice(0, Math.max(at, 0)).split(':');
  const host = authority.slice(at + 1);
  const others = query.split('&').filter((parameter) => !parameter.startsWith('password='));
  const isClear =
    /^postgres(?:ql)?:\/\//i.test(url) &&
    /^(?:\[[\da-f:.]+\]|[^:\s]*)(?::\d{1,5})?$/i.test(host) &&
    !url.includes('#') &&
    !`${path}${query}`.includes('@') &&
    ![user, host, path, ...others].some((part) => /password=/i.test(part));
  if (!isClear)
    throw storeError(
      'URL',
      'is not of the form postgres://user:password@host:port/database?name=value; in a password, write / ? # @ & as %2F %3F %23 %40 %26',
    );
  return `postgres://${user && `${user}@`}${host}${path}`;
}
