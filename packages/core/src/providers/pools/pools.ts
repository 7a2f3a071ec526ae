import { compareText } from '../../base/compare.ts';
import type { View } from '../../cluster/view.ts';
import type { Node } from '../../model/records.ts';
import { taintId } from '../../model/taints/identity.ts';
import { isTransient, knownTaint, NODE_POOL_LABEL } from '../catalogue/index.ts';
import { bootstrapLink } from './cluster-api/bootstrap.ts';
import { decidingLink, isMachinePool } from './cluster-api/chain.ts';
import { machineGroupsOf, type MachineGroup } from './cluster-api/machine-groups.ts';
import { inferTaints } from './infer-taints.ts';
import { linkTo, taintsAt } from './owner-link.ts';
import type { Pool, PoolType } from './pool.ts';
import { NODE_POOL_STARTUP_TAINTS, NODE_POOL_TAINTS } from './taint-places.ts';

/** The kinds that pools are read from, beside Node. */
export const POOL_KINDS = [
  'NodePool',
  'Machine',
  'MachineSet',
  'MachineDeployment',
  'MachinePool',
  'Cluster',
  'ClusterClass',
  'KubeadmControlPlane',
  'KubeadmControlPlaneTemplate',
  'KubeadmConfigTemplate',
] as const;

interface PoolLabel {
  readonly label: string;
  readonly type: PoolType;
  readonly kind: string;
}

const KARPENTER: PoolLabel = { label: NODE_POOL_LABEL, type: 'karpenter', kind: 'Karpenter NodePool' };

const POOL_LABELS: readonly PoolLabel[] = [
  KARPENTER,
  { label: 'eks.amazonaws.com/nodegroup', type: 'eks', kind: 'EKS node group' },
  { label: 'cloud.google.com/gke-nodepool', type: 'gke', kind: 'GKE node pool' },
  { label: 'kubernetes.azure.com/agentpool', type: 'aks', kind: 'AKS node pool' },
];

function labelledPool(
  view: View,
  { label, type, kind }: PoolLabel,
  name: string,
  nodes: readonly Node[],
): Pool {
  const pool = {
    id: type === 'label' ? `label/${label}=${name}` : `${type}/${name}`,
    type,
    kind,
    name,
    nodes,
  };
  if (type !== 'karpenter') return { ...pool, declared: false, chain: [], ...inferTaints(view, nodes) };
  const object = view.get('NodePool', name);
  const link = linkTo({ kind: 'NodePool', namespace: '', name }, object, NODE_POOL_TAINTS);
  if (!object) return { ...pool, declared: false, chain: [link], ...inferTaints(view, nodes) };
  const startupTaints = taintsAt(object, NODE_POOL_STARTUP_TAINTS) ?? [];
  return { ...pool, declared: true, chain: [link], taints: link.taints ?? [], startupTaints };
}

function machinePool(view: View, group: MachineGroup): Pool {
  const pool = { ...group, type: 'cluster-api', ...inferTaints(view, group.nodes) } as const;
  const declared = isMachinePool(group.chain) ? undefined : decidingLink(group.chain)?.taints;
  const bootstrap = bootstrapLink(view, group.chain);
  // With no list, the nodes' taints come from a bootstrap configuration that was not read, or from kubeadm's default.
  if (!declared && !bootstrap) return { ...pool, declared: false };
  const joining =
    bootstrap?.taints ?? pool.taints.filter((taint) => knownTaint(taint)?.category === 'control-plane');
  const ids = new Set(declared?.map(taintId));
  const fromKubeadm = joining.filter((taint) => !ids.has(taintId(taint)));
  const atFirst = fromKubeadm.filter((taint) => isTransient(view, taint));
  for (const taint of fromKubeadm) ids.add(taintId(taint));
  return {
    ...pool,
    declared: true,
    bootstrap,
    taints: [...(declared ?? []), ...fromKubeadm.filter((taint) => !atFirst.includes(taint))],
    startupTaints: [...atFirst, ...pool.startupTaints.filter((taint) => !ids.has(taintId(taint)))],
  };
}

interface PoolIndex {
  readonly pools: readonly Pool[];
  readonly byNode: ReadonlyMap<string, Pool>;
}

function indexPools(view: View): PoolIndex {
  const pools: Pool[] = [];
  const byNode = new Map<string, Pool>();
  const add = (pool: Pool): void => {
    pools.push(pool);
    for (const node of pool.nodes) byNode.set(node.name, pool);
  };
  const unclaimed = (): Node[] => view.nodes.filter((node) => !byNode.has(node.name));
  const claim = (source: PoolLabel): void => {
    const defined = source === KARPENTER ? [...view.all('NodePool').keys()] : [];
    const members = new Map<string, Node[]>(defined.map((name) => [name, []]));
    for (const node of unclaimed()) {
      const name = node.labels[source.label];
      if (name && !members.get(name)?.push(node)) members.set(name, [node]);
    }
    for (const [name, nodes] of members) add(labelledPool(view, source, name, nodes));
  };
  POOL_LABELS.forEach(claim);
  for (const group of machineGroupsOf(view, unclaimed())) add(machinePool(view, group));
  for (const label of view.settings.poolLabels) claim({ label, type: 'label', kind: 'pool' });
  return { pools: pools.toSorted((a, b) => compareText(a.name, b.name) || compareText(a.id, b.id)), byNode };
}

const latest = new WeakMap<
  readonly Node[],
  { readonly inputs: readonly unknown[]; readonly index: PoolIndex }
>();

/** Most revisions change only pods, so the index outlives the view. */
function poolIndex(view: View): PoolIndex {
  const inputs = [view.settings, ...POOL_KINDS.map((kind) => view.all(kind))];
  const known = latest.get(view.nodes);
  if (known?.inputs.every((input, position) => input === inputs[position])) return known.index;
  const index = indexPools(view);
  latest.set(view.nodes, { inputs, index });
  return index;
}

/** Sorted by name, with those that have no nodes. */
export function poolsOf(view: View): readonly Pool[] {
  return view.memo(poolIndex).pools;
}

export function poolOf(view: View, node: Pick<Node, 'name'>): Pool | undefined {
  return view.memo(poolIndex).byNode.get(node.name);
}
