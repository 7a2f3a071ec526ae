import { ALL_KINDS, apiVersionOf, Cluster, COMPLETE, KINDS, project, type View } from '@taintmap/core';
import type { TestCluster } from '@taintmap/test-cluster';

interface ApiGroup {
  readonly name: string;
  readonly versions: readonly { readonly groupVersion: string }[];
}

/** The cluster as it is now, for comparisons that would otherwise start the command once for each pod. */
export async function readView({ api }: TestCluster, asVersion?: string): Promise<View> {
  const cluster = new Cluster({ now: Date.now });
  cluster.learnVersion(asVersion ?? (await api.get<{ gitVersion: string }>('/version')).gitVersion, 'server');
  const { groups } = await api.get<{ groups: ApiGroup[] }>('/apis');
  for (const kind of ALL_KINDS) {
    const { group, resource } = KINDS[kind];
    cluster.setCoverage(kind, COMPLETE);
    if (kind === 'Event') continue;
    const versions = groups.find(({ name }) => name === group)?.versions;
    for (const { groupVersion } of versions ?? [{ groupVersion: apiVersionOf(kind) }]) {
      const { status, body } = await api.request(
        'GET',
        `/${group ? 'apis' : 'api'}/${groupVersion}/${resource}`,
      );
      // A kind may be behind a feature gate, or in another version of its group.
      if (status === 404) continue;
      const { items } = JSON.parse(body.toString()) as { items: unknown[] };
      for (const item of items) cluster.apply(project(item, { kind }));
      break;
    }
  }
  return cluster.view();
}
