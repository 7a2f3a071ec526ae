import type { HostPort, Pod, PodAffinityTerm, SpreadConstraint } from '../../model/records.ts';
import type { Requirement } from '../../model/selector.ts';
import type { Taint } from '../../model/taint.ts';

/** The scheduler's plugins, in its order. */
export const FILTER_NAMES = [
  'NodeUnschedulable',
  'NodeName',
  'TaintToleration',
  'NodeAffinity',
  'NodePorts',
  'NodeResourcesFit',
  'VolumeRestrictions',
  'NodeVolumeLimits',
  'VolumeBinding',
  'VolumeZone',
  'PodTopologySpread',
  'InterPodAffinity',
  'DynamicResources',
  'NodeDeclaredFeatures',
] as const;

export type FilterName = (typeof FILTER_NAMES)[number];

/** The pods that a spread constraint counts in each domain. */
export interface SpreadCounts {
  /** The constraint's place in `topologySpreadConstraints`. */
  readonly index: number;
  readonly constraint: SpreadConstraint;
  /** Every domain that counts. */
  readonly domains: ReadonlySet<string>;
  /** Only the domains that have such pods. */
  readonly counts: ReadonlyMap<string, number>;
  readonly minimum: number;
}

/** Why a node's devices do not meet one request of a claim. */
export interface DeviceShortage {
  readonly type: 'devices';
  /** What the pod calls it. */
  readonly claim: string;
  /** `request`, or `request/subrequest`. */
  readonly request: string;
  readonly deviceClassName: string;
  /** `none` is of the class, `taken` is held or tainted, and `together` means that each request could be met alone. */
  readonly why: 'none' | 'unselected' | 'few' | 'taken' | 'together';
  readonly wanted: number;
  /** How many match the class and the selectors. */
  readonly selected: number;
  /** Those of them that only a taint keeps from the request. */
  readonly tainted: readonly { readonly device: string; readonly taint: Taint }[];
  /** The holder of each of them that is in use. */
  readonly held: readonly string[];
  /** That of the claim's first constraint. */
  readonly attribute: string | undefined;
}

/** One reason why a pod cannot go on a node. Nodes that fail alike often share one object. */
export type Blocker =
  | { readonly type: 'cordoned' }
  | { readonly type: 'node-name'; readonly wanted: string }
  | { readonly type: 'taint'; readonly taint: Taint }
  | { readonly type: 'node-selector'; readonly key: string; readonly wanted: string }
  /** `unmet` is from the term that comes nearest. It is empty where no term can match any node. */
  | { readonly type: 'node-affinity'; readonly term: number; readonly unmet: readonly Requirement[] }
  | { readonly type: 'host-port'; readonly port: HostPort; readonly holder: Pod }
  /** The resource `pods` is the node's pod count. `free` is negative on an overcommitted node. */
  | {
      readonly type: 'resource';
      readonly resource: string;
      readonly requested: number;
      readonly free: number;
      readonly allocatable: number;
    }
  | { readonly type: 'disk-in-use'; readonly volume: string; readonly holder: Pod }
  | { readonly type: 'claim-in-use'; readonly claim: string; readonly holder: Pod }
  | {
      readonly type: 'volume-limit';
      readonly driver: string;
      readonly attached: number;
      readonly added: number;
      readonly limit: number;
    }
  | { readonly type: 'driver-missing'; readonly driver: string }
  | {
      readonly type: 'volume-affinity';
      readonly claim: string;
      readonly volume: string;
      readonly needs: readonly Requirement[];
    }
  | {
      readonly type: 'no-volume';
      readonly claim: string;
      readonly storageClass: string;
      readonly why: 'selected-node' | 'no-provisioner' | 'topology';
    }
  | {
      readonly type: 'no-storage-capacity';
      readonly claim: string;
      readonly storageClass: string;
      readonly bytes: number;
    }
  | { readonly type: 'volume-missing'; readonly claim: string; readonly volume: string }
  | {
      readonly type: 'volume-zone';
      readonly claim: string;
      readonly volume: string;
      readonly key: string;
      readonly zones: readonly string[];
    }
  | { readonly type: 'spread-label'; readonly index: number; readonly topologyKey: string }
  | {
      readonly type: 'spread-skew';
      readonly spread: SpreadCounts;
      readonly domain: string;
      readonly count: number;
    }
  | { readonly type: 'pod-affinity'; readonly term: PodAffinityTerm; readonly lacksLabel: boolean }
  /** `other` matches this pod's term. */
  | { readonly type: 'anti-affinity'; readonly term: PodAffinityTerm; readonly other: Pod }
  /** This pod matches the term of `other`. */
  | { readonly type: 'existing-anti-affinity'; readonly term: PodAffinityTerm; readonly other: Pod }
  | DeviceShortage
  /** The claim has its devices already, and the node cannot reach them. */
  | { readonly type: 'devices-elsewhere'; readonly claim: string }
  /** `field` is what in the pod needs it. */
  | { readonly type: 'feature-missing'; readonly feature: string; readonly field: string };

/** A refusal that holds for every node. */
export interface Rejection {
  readonly filter: FilterName;
  readonly type:
    | 'names-conflict'
    | 'claim-missing'
    | 'ephemeral-claim-missing'
    | 'claim-lost'
    | 'claim-deleted'
    | 'claim-not-owned'
    | 'claim-unbound'
    | 'volume-missing'
    | 'device-claim-missing'
    | 'device-claim-deleted'
    | 'device-claim-full'
    | 'device-class-missing'
    /** A filter failed on one node, which ends the whole attempt. */
    | 'error';
  /** The scheduler's own words. */
  readonly message: string;
  readonly claim?: string;
  /** The errors of other nodes, which it tells on some of its tries instead. */
  readonly otherMessages?: readonly string[];
}

const ORIGINS: Readonly<Record<Blocker['type'], readonly [FilterName, reason: string]>> = {
  cordoned: ['NodeUnschedulable', 'node(s) were unschedulable'],
  'node-name': ['NodeName', "node(s) didn't match the requested node name"],
  taint: ['TaintToleration', 'node(s) had untolerated taint(s)'],
  'node-selector': ['NodeAffinity', "node(s) didn't match Pod's node affinity/selector"],
  'node-affinity': ['NodeAffinity', "node(s) didn't match Pod's node affinity/selector"],
  'host-port': ['NodePorts', "node(s) didn't have free ports for the requested pod ports"],
  resource: ['NodeResourcesFit', 'Too many pods'],
  'disk-in-use': ['VolumeRestrictions', 'node(s) had no available disk'],
  'claim-in-use': [
    'VolumeRestrictions',
    'node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod',
  ],
  'volume-limit': ['NodeVolumeLimits', 'node(s) exceed max volume count'],
  'driver-missing': ['NodeVolumeLimits', 'CSI driver is not installed on the node'],
  'volume-affinity': ['VolumeBinding', "node(s) didn't match PersistentVolume's node affinity"],
  'no-volume': ['VolumeBinding', "node(s) didn't find available persistent volumes to bind"],
  'no-storage-capacity': ['VolumeBinding', 'node(s) did not have enough free storage'],
  'volume-missing': [
    'VolumeBinding',
    'node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)',
  ],
  'volume-zone': ['VolumeZone', 'node(s) had no available volume zone'],
  'spread-label': [
    'PodTopologySpread',
    "node(s) didn't match pod topology spread constraints (missing required label)",
  ],
  'spread-skew': ['PodTopologySpread', "node(s) didn't match pod topology spread constraints"],
  'pod-affinity': ['InterPodAffinity', "node(s) didn't match pod affinity rules"],
  'anti-affinity': ['InterPodAffinity', "node(s) didn't match pod anti-affinity rules"],
  'existing-anti-affinity': ['InterPodAffinity', "node(s) didn't satisfy existing pods anti-affinity rules"],
  devices: ['DynamicResources', 'cannot allocate all claims'],
  'devices-elsewhere': ['DynamicResources', 'resourceclaim not available on the node'],
  'feature-missing': ['NodeDeclaredFeatures', "node(s) didn't match Pod's required features"],
};

export const KNOWN_REASONS: ReadonlySet<string> = new Set(Object.values(ORIGINS).map(([, reason]) => reason));

export function filterOf(blocker: Blocker): FilterName {
  return ORIGINS[blocker.type][0];
}

/** The scheduler's own words for a blocker. */
export function reasonOf(blocker: Blocker): string {
  if (blocker.type === 'resource' && blocker.resource !== 'pods') return `Insufficient ${blocker.resource}`;
  if (blocker.type === 'driver-missing') return `${blocker.driver} ${ORIGINS[blocker.type][1]}`;
  return ORIGINS[blocker.type][1];
}

export function isResolvable(blocker: Blocker): boolean {
  switch (blocker.type) {
    case 'resource':
      return blocker.requested <= blocker.allocatable;
    case 'host-port':
    case 'disk-in-use':
    case 'claim-in-use':
    case 'volume-limit':
    case 'spread-skew':
    case 'anti-affinity':
    case 'existing-anti-affinity':
      return true;
    default:
      return false;
  }
}

/** Whether the scheduler tries preemption on a node, given the blockers of the first filter that fails there. */
export function mayPreemptionHelp(blockers: readonly Blocker[]): boolean {
  // Only NodeResourcesFit weighs more than its first finding.
  return blockers.every(
    (blocker, index) => isResolvable(blocker) || (index > 0 && blocker.type !== 'resource'),
  );
}
