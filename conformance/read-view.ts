import { ALL_KINDS, apiVersionOf, Cluster, COMPLETE, KINDS, project, type View } from '@taintmap/core';
import type { TestCluster } from '@taintmap/test-cluster';

/** The cluster as it is now, for comparisons that would otherwise start the command once for each pod. */
export async function readView({ api }: TestCluster): Promise<View> {
  const cluster = new Cluster({ now: Date.now });
  cluster.learnVersion((await api.get<{ gitVersion: string }>('/version')).gitVersion, 'server');
  for (const kind of ALL_KINDS) {
    const { group, resource, custom } = KINDS[kind];
    cluster.setCoverage(kind, COMPLETE);
    if (custom || kind === 'Event') continue;
    const path = `/${group ? 'apis' : 'api'}/${apiVersionOf(kind)}/${resource}`;
    const { status, body } = await api.request('GET', path);
    // A kind may be behind a feature gate.
    if (status === 404) continue;
    const { items } = JSON.parse(body.toString()) as { items: unknown[] };
    for (const item of items) cluster.apply(project(item, { kind }));
  }
  return cluster.view();
}
