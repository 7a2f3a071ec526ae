import { BlockList, isIP } from 'node:net';
import { badContext, type Target } from '../kubeconfig/target.ts';

export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}

export function isLoopback(url: URL): boolean {
  const host = hostOf(url);
  return host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'));
}

function isInRange(host: string, range: string): boolean {
  const [network = '', bits] = range.split('/');
  const version = isIP(network);
  const prefix = Number(bits);
  if (version === 0 || isIP(host) !== version || !(prefix >= 0 && prefix <= (version === 4 ? 32 : 128)))
    return false;
  const family = version === 4 ? 'ipv4' : 'ipv6';
  const addresses = new BlockList();
  addresses.addSubnet(network, Math.floor(prefix), family);
  return addresses.check(host, family);
}

/** One entry of NO_PROXY, as Go reads it: `example.com` covers itself and its subdomains, `.example.com` only those. */
function isExempt(url: URL, entry: string): boolean {
  const host = hostOf(url);
  if (entry === '*' || entry === host) return true;
  if (entry.includes('/')) return isInRange(host, entry);
  const [, name, port] = /^\[?(.+?)\]?(?::(\d+))?$/.exec(entry) ?? [];
  if (!name || (port && port !== (url.port || (url.protocol === 'https:' ? '443' : '80')))) return false;
  if (isIP(host)) return name === host;
  const domain = name.replace(/^\*\./, '.');
  return domain.startsWith('.') ? host.endsWith(domain) : host === domain || host.endsWith(`.${domain}`);
}

function fromEnvironment(url: URL, env: NodeJS.ProcessEnv): string | undefined {
  const exemptions = (env.NO_PROXY || env.no_proxy || '').toLowerCase().split(',');
  if (isLoopback(url) || exemptions.some((entry) => isExempt(url, entry.trim()))) return undefined;
  return url.protocol === 'https:' ? env.HTTPS_PROXY || env.https_proxy : env.HTTP_PROXY || env.http_proxy;
}

/** The proxy that kubectl would use: `proxy-url`, else the environment's. */
export function proxyFor(
  { context, cluster, url }: Pick<Target, 'context' | 'cluster' | 'url'>,
  env: NodeJS.ProcessEnv,
): URL | undefined {
  const given = cluster.proxyUrl ?? fromEnvironment(url, env);
  if (!given) return undefined;
  const address = given.includes('://') ? given : `http://${given}`;
  if (!URL.canParse(address) || !/^(https?|socks5h?):/i.test(address))
    throw badContext(context, 'has a proxy that is not an http, https or socks5 address');
  // Go lets a SOCKS proxy resolve names, which a cluster behind a bastion relies on.
  return new URL(address.replace(/^socks5:/i, 'socks5h:'));
}
