import type { Agent, AgentOptions } from 'node:http';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { SocksProxyAgent } from 'socks-proxy-agent';

/** Load this file late, not the two libraries: in the bundle they would lose their named exports. */
export function proxyAgent(proxy: URL, options: Pick<AgentOptions, 'keepAlive' | 'maxFreeSockets'>): Agent {
  return proxy.protocol === 'socks5h:'
    ? new SocksProxyAgent(proxy, options)
    : new HttpsProxyAgent(proxy, options);
}
