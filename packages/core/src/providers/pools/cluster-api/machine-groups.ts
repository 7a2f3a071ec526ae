import type { View } from '../../../cluster/view.ts';
import { nameKey, refKey } from '../../../model/object.ts';
import type { Node } from '../../../model/records.ts';
import { formatPath } from '../../../model/field-path.ts';
import type { OwnerLink } from '../owner-link.ts';
import { WORKER_LISTS } from '../taint-places.ts';
import { chainFrom, nodeOwnerOf, poolLink, topologyLinks } from './chain.ts';
import { clusterNameOf } from './machines.ts';

/** A pool before its taints are worked out. */
export interface MachineGroup {
  readonly id: string;
  readonly kind: string;
  readonly name: string;
  readonly chain: readonly OwnerLink[];
  readonly nodes: Node[];
}

class MachineGroups {
  readonly byId = new Map<string, MachineGroup>();

  add(chain: readonly OwnerLink[], ref = poolLink(chain) ?? chain[0]): MachineGroup | undefined {
    if (!ref) return undefined;
    const id = `cluster-api/${refKey(ref)}`;
    // A pool's MachineSets come and go with its rollouts, so its chain starts above them.
    const own = chain.slice(Math.max(0, chain.indexOf(ref)));
    const group = this.byId.get(id) ?? { id, kind: ref.kind, name: ref.name, chain: own, nodes: [] };
    this.byId.set(id, group);
    return group;
  }
}

function topologyPlace(chain: readonly OwnerLink[]): string | undefined {
  const cluster = chain.find(({ kind }) => kind === 'Cluster');
  return cluster?.path && `${refKey(cluster)}/${formatPath(cluster.path)}`;
}

function addEmptyGroups(
  view: View,
  groups: MachineGroups,
  isOurs: (namespace: string, name: string) => boolean,
): void {
  for (const kind of ['MachineDeployment', 'MachinePool', 'KubeadmControlPlane'] as const) {
    for (const object of view.all(kind).values()) {
      if (isOurs(object.namespace, clusterNameOf(object) ?? '')) groups.add(chainFrom(view, object));
    }
  }
  const covered = new Set([...groups.byId.values()].map(({ chain }) => topologyPlace(chain)));
  for (const cluster of view.all('Cluster').values()) {
    if (!isOurs(cluster.namespace, cluster.name)) continue;
    for (const kind of ['MachineDeployment', 'MachinePool'] as const) {
      for (const { name = '' } of cluster.spec?.topology?.workers?.[WORKER_LISTS[kind]] ?? []) {
        const chain = topologyLinks(view, cluster.namespace, cluster.name, { kind, name });
        const [top] = chain;
        if (top && !covered.has(topologyPlace(chain)))
          groups.add(chain, { ...top, kind, name: `${cluster.name}/${name}` });
      }
    }
  }
}

/** The pools of these nodes, and the same clusters' pools that have none. With no nodes at all, every cluster's. */
export function machineGroupsOf(view: View, nodes: readonly Node[]): MachineGroup[] {
  const groups = new MachineGroups();
  const byOwner = new Map<string, MachineGroup | undefined>();
  const clusters = new Set<string>();
  for (const node of nodes) {
    const owner = nodeOwnerOf(view, node);
    if (owner.clusterName) clusters.add(nameKey(owner.namespace, owner.clusterName));
    const start = owner.group ?? owner.machine?.object;
    if (!start) continue;
    const key = refKey(start);
    if (!byOwner.has(key)) byOwner.set(key, groups.add(chainFrom(view, start, owner)));
    byOwner.get(key)?.nodes.push(node);
  }
  addEmptyGroups(
    view,
    groups,
    (namespace, name) => view.nodes.length === 0 || clusters.has(nameKey(namespace, name)),
  );
  return [...groups.byId.values()];
}
