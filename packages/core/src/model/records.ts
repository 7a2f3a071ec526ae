import type { FieldPath } from './field-path.ts';
import type { ControllerKind, Kind, KINDS } from './kinds.ts';
import type { Meta } from './object.ts';
import type { Resources } from './quantity.ts';
import type { LabelSelector, NodeSelectorTerm } from './selector.ts';
import type { nodeCondition } from './shapes/node.ts';
import type * as shapes from './shapes/pod.ts';
import type { Read } from './shapes/shape.ts';
import type { claimTemplate } from './shapes/workloads.ts';
import type { Taint, Toleration } from './taint.ts';

export type NodeCondition = Read<typeof nodeCondition>;

/** A hash of each name of each image on a node, and at the same index its size in bytes. */
export interface NodeImages {
  readonly hashes: readonly number[];
  readonly sizes: readonly number[];
}

/** The last write to a field, from `managedFields`. */
export interface FieldWrite {
  /** A program, such as `kubectl-taint`, and never a person. */
  readonly manager: string;
  readonly time: number;
  /** False where the manager owns other fields too, and the time may be that of a later write to one of those. */
  readonly isExact: boolean;
}

/** How a taint came to be on a node. */
export interface Arrival {
  readonly time: number;
  readonly manager?: string;
  /** A person's tool added it, and did not just put back what the node began with. */
  readonly isByHand: boolean;
}

export interface Node extends Meta {
  readonly kind: 'Node';
  /** Interned: nodes with equal lists share one. */
  readonly taints: readonly Taint[];
  readonly unschedulable: boolean;
  readonly providerID: string | undefined;
  /** Absent when a file gives the node no status. */
  readonly allocatable: Resources | undefined;
  readonly conditions: readonly NodeCondition[];
  readonly images?: NodeImages;
  readonly kubeletVersion?: string;
  readonly declaredFeatures?: readonly string[];
  /** When this process first saw each taint, by `taintId`. Only a live cluster has it. */
  readonly taintsSeen?: Readonly<Record<string, number>>;
  /** A field that is empty has no writer. */
  readonly taintsWritten?: FieldWrite;
  readonly cordonWritten?: FieldWrite;
  /** From the timeline, by `formatTaint`. */
  readonly arrivals?: Readonly<Record<string, Arrival>>;
}

/** A pod's `spec` in the API's own form, cut down to what scheduling reads. List positions are kept, except in `volumes` and `volumeMounts`. */
export type PodSpecFields = Read<typeof shapes.podSpec>;
export type PodTemplate = Read<typeof shapes.podTemplate>;
export type Container = Read<typeof shapes.container>;
export type ContainerStatus = Read<typeof shapes.containerStatus>;
export type PodAffinityTerm = Read<typeof shapes.podAffinityTerm>;
export type SpreadConstraint = Read<typeof shapes.spreadConstraint>;
export type Volume = Read<typeof shapes.volume>;

export interface WeightedTerm {
  readonly weight: number;
  readonly term: PodAffinityTerm;
}

export interface HostPort {
  readonly ip: string;
  readonly port: number;
  readonly protocol: string;
}

/** What a class of pods has in common. Interned: the replicas of a workload share one, so it can key a memo. */
export interface PodSpec {
  /** Without what differs between replicas: `nodeName`, `volumes`, images and a DaemonSet pod's pin. See `specFieldsOf`. */
  readonly fields: PodSpecFields;
  /** Interned apart from the rest: specs with equal lists share one. */
  readonly tolerations: readonly Toleration[];
  readonly requests: Resources;
  /** What it counts as in the score for free room, where a container that asks for nothing still counts. */
  readonly scoredRequests: Resources;
  readonly hostPorts: readonly HostPort[];
  /** Absent when there is no required node affinity. */
  readonly nodeTerms: readonly NodeSelectorTerm[] | undefined;
  readonly affinity: readonly PodAffinityTerm[];
  readonly antiAffinity: readonly PodAffinityTerm[];
  /** The terms that move a score: the preferred ones, with anti-affinity's weights below zero. */
  readonly preferences: readonly WeightedTerm[];
  readonly priority: number;
}

export interface SchedulingCondition {
  readonly reason: string | undefined;
  readonly message: string | undefined;
  readonly since: number | undefined;
}

export interface Waiting {
  readonly container: string;
  readonly reason: string;
  readonly message: string | undefined;
}

/** A pod or a container whose status holds other resources than its spec asks for. */
export interface Resize {
  readonly infeasible: boolean;
  readonly statuses: readonly ContainerStatus[];
  /** Only for a pod with pod-level requests. */
  readonly podLevel: Pick<ContainerStatus, 'resources' | 'allocatedResources'> | undefined;
  /** What the pod takes up on its node. */
  readonly requests: Resources;
  readonly scoredRequests: Resources;
}

/** The `DisruptionTarget` condition, where the taint controller or the scheduler set it. */
export interface Disruption {
  readonly cause: 'taint' | 'preemption';
  readonly time: number | undefined;
}

/** A pod that has not finished. */
export interface Pod extends Meta {
  readonly kind: 'Pod';
  readonly spec: PodSpec;
  readonly nodeName: string | undefined;
  /** The one node that its required affinity names, in the form that the DaemonSet controller writes. */
  readonly pinnedTo: string | undefined;
  readonly volumes: readonly Volume[];
  /** The hash of each container's image, init containers first. Apart from `spec`, which a new image leaves alone. */
  readonly images: readonly number[];
  /** When the kubelet took it on. */
  readonly started: number | undefined;
  /** Absent in a manifest. */
  readonly phase: string | undefined;
  readonly ready: boolean;
  readonly nominatedNodeName: string | undefined;
  /** The `PodScheduled` condition, while it is false. */
  readonly unscheduled: SchedulingCondition | undefined;
  /** The first container that waits, while the pod is Pending. */
  readonly waiting: Waiting | undefined;
  readonly resize: Resize | undefined;
  readonly disruption?: Disruption;
  /** The ResourceClaims that were made for it from templates. */
  readonly madeClaims?: Read<typeof shapes.podStatus>['resourceClaimStatuses'];
  /** For a Pod manifest or a DaemonSet's template, its spec before admission added to it. */
  readonly written?: PodSpec;
}

/** A pod that a kubelet rejected or evicted. It holds no room, and is in none of the indexes of pods. */
export interface FailedPod extends Pod {
  readonly failure: { readonly reason: string; readonly message: string | undefined };
}

export interface ControllerCondition {
  readonly type?: string;
  readonly status?: string;
  readonly reason?: string;
  readonly message?: string;
}

export type ClaimTemplate = Read<typeof claimTemplate>;

/** A Deployment's `strategy`, or the `updateStrategy` of a StatefulSet or DaemonSet. */
export interface Strategy {
  readonly type?: string;
  readonly rollingUpdate?: {
    readonly maxSurge?: number | string;
    readonly maxUnavailable?: number | string;
    readonly partition?: number;
  };
}

/** The fields of a workload's spec that say how its pods are replaced, under the API's names. Interned. */
export interface RolloutFields {
  readonly strategy?: Strategy;
  readonly paused?: true;
  readonly podManagementPolicy?: string;
  readonly ordinals?: { readonly start?: number };
  readonly completions?: number;
}

/** Where a custom resource describes one group of its pods. */
export interface CustomPart {
  /** The object's own name. A record's name has the group's role after a slash, where there are several. */
  readonly resource: string;
  /** To the pod spec, or to the object that holds the tolerations. */
  readonly path: FieldPath;
  /** `placement`: tolerations and the like, with no template. `unread`: it seems to run pods, but does not say which. */
  readonly form: 'template' | 'placement' | 'unread';
  /** The workload that lends its template. */
  readonly workloadRef?: { readonly kind: string; readonly name: string };
}

/** An object with a pod template: a built-in workload kind or a custom resource. */
export interface Controller extends Meta {
  readonly template: PodTemplate;
  /** `replicas`, or a Job's `parallelism`. */
  readonly replicas: number | undefined;
  /** Only for the kinds that keep a number of replicas. */
  readonly selector: LabelSelector | undefined;
  readonly suspended: boolean;
  readonly rollout: RolloutFields;
  /** The `controller-revision-hash` of a StatefulSet's pods that are up to date. */
  readonly updateRevision: string | undefined;
  readonly claimTemplates: readonly ClaimTemplate[];
  /** Only `ReplicaFailure`, `Complete` and `Failed`, while they are true. */
  readonly conditions: readonly ControllerCondition[];
  readonly custom?: CustomPart;
  /** For a manifest that is laid over a cluster, the cluster's own object of that name. */
  readonly former?: Controller;
}

/** The kinds whose records are the API's own fields, cut down, beside flattened metadata. */
export type PlainKind = Exclude<Kind, 'Node' | 'Pod' | ControllerKind>;

type PlainRecords = {
  [K in PlainKind]: Meta & { readonly kind: K } & Omit<Read<(typeof KINDS)[K]['shape']>, 'metadata'>;
};

export type Plain<K extends PlainKind = PlainKind> = PlainRecords[K];

export type ClusterRecord = Node | Pod | Controller | Plain;

export function isController(record: ClusterRecord): record is Controller {
  return 'template' in record;
}

export function isNode(record: ClusterRecord): record is Node {
  return record.kind === 'Node' && !isController(record);
}

export function isPod(record: ClusterRecord): record is Pod {
  return record.kind === 'Pod' && !isController(record);
}

/** A pod with no node is Pending whatever a file says of its phase. */
export function isPending(pod: Pod): boolean {
  return pod.phase === 'Pending' || pod.nodeName === undefined;
}

export function conditionOf(node: Node, type: string): NodeCondition | undefined {
  return node.conditions.find((condition) => condition.type === type);
}
