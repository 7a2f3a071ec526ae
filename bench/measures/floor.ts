import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { get } from 'node:https';
import { finished } from 'node:stream/promises';
import type { TestCluster } from '@taintmap/test-cluster';
import { timed } from '../statistics.ts';

/** The time that the bytes of all nodes and pods take to arrive as protobuf from the watch cache, unread. */
export function measureFloor({
  server,
  token,
  caFile,
}: Pick<TestCluster, 'server' | 'token' | 'caFile'>): Promise<number> {
  const headers = { authorization: `Bearer ${token}`, accept: 'application/vnd.kubernetes.protobuf' };
  const receive = async (resource: string): Promise<void> => {
    const request = get(`${server}/api/v1/${resource}?resourceVersion=0`, {
      headers,
      ca: readFileSync(caFile),
    });
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    if (response.statusCode !== 200) throw new Error(`Listing ${resource} answered ${response.statusCode}.`);
    await finished(response.resume());
  };
  return timed(() => Promise.all([receive('nodes'), receive('pods')]));
}
