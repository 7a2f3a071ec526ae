import type { RequestHandler } from 'express';
import { refuse } from './failure.ts';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const HOST = /^(\[[\da-f:.]+\]|[\w.-]+)(?::\d{1,5})?$/i;

function hostName(host: string): string | undefined {
  return HOST.exec(host)?.[1]?.toLowerCase();
}

/** An entry with a port allows that port only. */
function isListed(host: string, allowed: readonly string[]): boolean {
  return allowed.some((entry) => [host.toLowerCase(), hostName(host)].includes(entry.toLowerCase()));
}

export function isLoopback(host: string): boolean {
  return isListed(host, LOOPBACK);
}

/** Stops DNS rebinding: a page of another site whose name has come to resolve to this machine. */
export function checkHost(allowedHosts: readonly string[]): RequestHandler {
  const allowed = [...LOOPBACK, ...allowedHosts];
  return (request, response, next) => {
    const host = request.headers.host ?? '';
    if (isListed(host, allowed)) return next();
    refuse(response, 403, {
      code: 'foreign-host',
      message: `The host "${host}" is not allowed. Hosts other than loopback need --allowed-host.`,
      next: `If that name is yours, start taintmap with --allowed-host ${hostName(host) ?? 'NAME'}.`,
    });
  };
}

/** Another port of localhost is another application, so loopback's names are not enough here. */
export function checkOrigin(allowedHosts: readonly string[]): RequestHandler {
  return (request, response, next) => {
    const { origin, host = '' } = request.headers;
    if (origin === undefined) return next();
    const from = /^https?:\/\/(.+)$/i.exec(origin)?.[1] ?? '';
    const ownPort = LOOPBACK.map((name) => `${name}:${request.socket.localPort}`);
    const isSame = from.toLowerCase() === host.toLowerCase() && isListed(from, LOOPBACK);
    if (isSame || isListed(from, [...ownPort, ...allowedHosts])) return next();
    refuse(response, 403, {
      code: 'foreign-origin',
      message: `Pages from "${origin}" may not call this server. Other origins need --allowed-host.`,
      next: `If that site is yours, start taintmap with --allowed-host ${hostName(from) ? from : 'NAME'}.`,
    });
  };
}
