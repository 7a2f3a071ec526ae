import type { View } from '../../../cluster/view.ts';
import { ownerIn, type ObjectRef } from '../../../model/object.ts';
import type { Node, Plain } from '../../../model/records.ts';
import type { Labels } from '../../../model/selector.ts';
import { valueAt, type FieldPath } from '../../../model/field-path.ts';
import { linkTo, type OwnerLink } from '../owner-link.ts';
import { machineTaintsPath, TOPOLOGY_ROOTS, workerPaths, type WorkerKind } from '../taint-places.ts';
import { clusterNameOf, machineAnnotation, machineOf } from './machines.ts';

const GROUP_KINDS = [
  'Machine',
  'MachineSet',
  'MachineDeployment',
  'MachinePool',
  'KubeadmControlPlane',
] as const;

type GroupKind = (typeof GROUP_KINDS)[number];

const ENTRY_LABELS = {
  MachineDeployment: 'topology.cluster.x-k8s.io/deployment-name',
  MachinePool: 'topology.cluster.x-k8s.io/pool-name',
} as const;

/** A part of a Cluster's topology: its control plane, or one of its worker entries. */
export type TopologyPart = 'control-plane' | { readonly kind: WorkerKind; readonly name: string };

function readGroup(view: View, { kind, namespace, name }: ObjectRef): Plain<GroupKind> | undefined {
  const known = GROUP_KINDS.find((each) => each === kind);
  return known && view.get(known, name, namespace);
}

function groupLink(ref: ObjectRef, object: Plain | undefined): OwnerLink {
  return linkTo(ref, object, machineTaintsPath(ref.kind, object?.apiVersion ?? ''));
}

function entryPath(
  object: unknown,
  root: FieldPath,
  kind: WorkerKind,
  field: string,
  value: unknown,
): FieldPath | undefined {
  return workerPaths(object, root, kind).find(
    (path) => valueAt(object, [...path.slice(0, -1), field]) === value,
  );
}

function classLinks(
  view: View,
  cluster: Plain<'Cluster'>,
  part: TopologyPart,
  workerClass: unknown,
): OwnerLink[] {
  const topology = cluster.spec?.topology;
  const name = topology?.classRef?.name ?? topology?.class;
  if (name === undefined) return [];
  const namespace = topology?.classRef?.namespace ?? topology?.classNamespace ?? cluster.namespace;
  const ref = { kind: 'ClusterClass', namespace, name };
  const object = view.get('ClusterClass', name, namespace);
  const root = TOPOLOGY_ROOTS.ClusterClass;
  if (part !== 'control-plane')
    return [linkTo(ref, object, entryPath(object, root, part.kind, 'class', workerClass))];
  const { templateRef, ref: oldRef } = object?.spec?.controlPlane ?? {};
  const template = view.get('KubeadmControlPlaneTemplate', (templateRef ?? oldRef)?.name ?? '', namespace);
  return [
    linkTo(ref, object, [...root, 'controlPlane', 'taints']),
    ...(template ? [groupLink(template, template)] : []),
  ];
}

/** The Cluster, then its ClusterClass. */
export function topologyLinks(view: View, namespace: string, name: string, part: TopologyPart): OwnerLink[] {
  const ref = { kind: 'Cluster', namespace, name };
  const cluster = view.get('Cluster', name, namespace);
  if (!cluster) return [linkTo(ref, undefined, undefined)];
  if (!cluster.spec?.topology) return [];
  const root = TOPOLOGY_ROOTS.Cluster;
  const path =
    part === 'control-plane'
      ? [...root, 'controlPlane', 'taints']
      : entryPath(cluster, root, part.kind, 'name', part.name);
  if (!path) return [];
  const workerClass = valueAt(cluster, [...path.slice(0, -1), 'class']);
  return [linkTo(ref, cluster, path), ...classLinks(view, cluster, part, workerClass)];
}

function partOf(view: View, top: ObjectRef, labels: Labels, clusterName: string): TopologyPart | undefined {
  if (top.kind.endsWith('ControlPlane')) {
    const isManaged =
      'topology.cluster.x-k8s.io/owned' in labels || view.get('Cluster', clusterName, top.namespace);
    return isManaged ? 'control-plane' : undefined;
  }
  const kind = top.kind === 'MachinePool' ? 'MachinePool' : 'MachineDeployment';
  const name = labels[ENTRY_LABELS[kind]];
  return name ? { kind, name } : undefined;
}

/** A Machine's labels still name its MachineDeployment when the MachineSet between them was not read. */
function ownerAbove(ref: ObjectRef, object: Plain | undefined, labels: Labels): ObjectRef | undefined {
  const { namespace } = ref;
  const owner = object?.owner;
  if (owner && owner.kind !== 'Cluster') return ownerIn(namespace, owner);
  const deployment = labels['cluster.x-k8s.io/deployment-name'];
  const isBelowDeployment = ref.kind === 'Machine' || ref.kind === 'MachineSet';
  return deployment && isBelowDeployment
    ? { kind: 'MachineDeployment', namespace, name: deployment }
    : undefined;
}

/** Machine, MachineSet, MachineDeployment: owner references that run in a circle end here. */
const LONGEST_CHAIN = 3;

export interface Below {
  readonly labels?: Labels | undefined;
  readonly clusterName?: string | undefined;
}

/** From an object up to its top-most owner. `below` is what is known from the Machine or the node under it. */
export function chainFrom(view: View, start: ObjectRef, below: Below = {}): OwnerLink[] {
  const links: OwnerLink[] = [];
  let { labels = {}, clusterName } = below;
  let ref: ObjectRef | undefined = start;
  while (ref && links.length < LONGEST_CHAIN) {
    const object = readGroup(view, ref);
    links.push(groupLink(ref, object));
    labels = { ...labels, ...object?.labels };
    clusterName = (object && clusterNameOf(object)) ?? clusterName;
    ref = ownerAbove(ref, object, labels);
  }
  if (clusterName === undefined) return links;
  const part = partOf(view, links.at(-1) ?? start, labels, clusterName);
  return part ? [...links, ...topologyLinks(view, start.namespace, clusterName, part)] : links;
}

export interface NodeOwner extends Below {
  /** The Machine, where one is read or named. */
  readonly machine: OwnerLink | undefined;
  /** The Machine's owner. */
  readonly group: ObjectRef | undefined;
  readonly namespace: string;
}

/** What the node's Machine, or else its annotations, say of where it comes from. */
export function nodeOwnerOf(view: View, node: Node): NodeOwner {
  const object = machineOf(view, node);
  const namespace = object?.namespace ?? machineAnnotation(node, 'cluster-namespace') ?? 'default';
  const machineName = object?.name ?? machineAnnotation(node, 'machine');
  const ref = machineName === undefined ? undefined : { kind: 'Machine', namespace, name: machineName };
  const [kind, name] = [machineAnnotation(node, 'owner-kind'), machineAnnotation(node, 'owner-name')];
  const annotated = kind && name && kind !== 'Cluster' ? { kind, namespace, name } : undefined;
  return {
    machine: ref && groupLink(ref, object),
    group: (object && ownerAbove(object, object, annotated ? {} : object.labels)) ?? annotated,
    namespace,
    labels: object?.labels,
    clusterName: (object && clusterNameOf(object)) ?? machineAnnotation(node, 'cluster-name'),
  };
}

const TOPOLOGY_KINDS = ['Cluster', 'ClusterClass', 'KubeadmControlPlaneTemplate'];

/** The highest link below the Cluster: the object that makes the pool's Machines. */
export function poolLink(chain: readonly OwnerLink[]): OwnerLink | undefined {
  return chain.findLast(({ kind }) => !TOPOLOGY_KINDS.includes(kind));
}

export function isMachinePool(chain: readonly OwnerLink[]): boolean {
  return chain.some(({ kind, path }) => kind === 'MachinePool' || path?.includes('machinePools'));
}

/** The link whose list counts. A Cluster's list replaces its ClusterClass's, and either overwrites those below. */
export function decidingLink(chain: readonly OwnerLink[]): OwnerLink | undefined {
  return (
    chain.find(({ kind, taints }) => taints && TOPOLOGY_KINDS.includes(kind)) ??
    chain.findLast(({ kind, object }) => object && !TOPOLOGY_KINDS.includes(kind))
  );
}
