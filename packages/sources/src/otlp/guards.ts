// Who may send.
import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { BlockList, isIP } from 'node:net';
import { MemscribeError } from '@memscribe/core';
import { RequestError } from './replies.ts';

const TOKEN = /^[!-~]{16,}$/;
const HOST = /^(?:\[([^\]]{1,45})\]|([^:]{1,255}))(?::\d{1,5})?$/;

function isLoopback(address: string): boolean {
  const loopback = new BlockList();
  loopback.addSubnet('127.0.0.0', 8);
  loopback.addAddress('::1', 'ipv6');
  const family = isIP(address);
  return family !== 0 && loopback.check(address, family === 6 ? 'ipv6' : 'ipv4');
}

/** Throws unless it is safe to listen on this IP address. */
export function checkAddress(address: string, token: string | undefined): void {
  if (token !== undefined && !TOKEN.test(token))
    throw new MemscribeError('invalid_option', 'a token is 16 or more ASCII characters, without spaces');
  if (token === undefined && !isLoopback(address))
    throw new MemscribeError('invalid_option', `other machines can reach ${address}, so it needs a token; see --help`);
}

export function checkSender(headers: IncomingHttpHeaders, token: string | undefined): void {
  if (isFromBrowser(headers)) throw new RequestError(403, 'requests from web pages are refused');
  if (token !== undefined) {
    const given = /^bearer (.*)$/i.exec(headers.authorization ?? '')?.[1]?.trim() ?? '';
    // Digests have one length, whatever was sent.
    if (!timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', token, 'buffer')))
      throw new RequestError(401, 'the Authorization header does not have the right token');
    return;
  }
  // A page can point a name of its own at this machine, but cannot know a token.
  const [, ipv6, name = ''] = HOST.exec(headers.host ?? '') ?? [];
  if (name.toLowerCase() !== 'localhost' && !isLoopback(ipv6 ?? name))
    throw new RequestError(403, 'without a token, the Host must be localhost or a loopback address');
}

/** Node's own `fetch` sends `Sec-Fetch-Mode: cors`, which a browser never sends without an `Origin`. */
function isFromBrowser(headers: IncomingHttpHeaders): boolean {
  return Object.entries(headers).some(([name, value]) =>
    name === 'sec-fetch-mode' ? value !== 'cors' : name === 'origin' || name.startsWith('sec-fetch-'),
  );
}
