import type { TimelineRecord } from '@taintmap/core/timeline';
import type { Cluster, Destination, ErrorCode, Kind, ObjectRef, Plain, Taint, View } from '@taintmap/core';

export interface Problem {
  readonly code: ErrorCode;
  readonly message: string;
  readonly next: string;
}

export type Freshness =
  /** Nodes or pods are still being read for the first time. */
  | { readonly state: 'loading' }
  /** Kept up to date, by watch or by polling. */
  | { readonly state: 'live' }
  /** Read from files. `asOf` is the newest time in them. */
  | { readonly state: 'fixed'; readonly asOf: number | undefined }
  /** The last good data is kept while the source tries again. Edits wait. */
  | { readonly state: 'stale'; readonly since: number; readonly problem: Problem }
  /** Nothing could be read. A watching source keeps trying. */
  | { readonly state: 'failed'; readonly problem: Problem };

export type EditAccess = { readonly allowed: true } | { readonly allowed: false; readonly reason: string };

export interface SourceStatus {
  readonly type: 'live' | 'files' | 'demo';
  /** The context's name, the files' names, or `demo`. */
  readonly name: string;
  /** What every generated command must be given. Absent for files. */
  readonly destination?: Destination;
  /** The API server's address. */
  readonly server?: string;
  /** The context's own namespace. */
  readonly namespace?: string;
  readonly freshness: Freshness;
  /** Nodes and pods are each fully loaded or known to be forbidden. */
  readonly ready: boolean;
  readonly edit: EditAccess;
  /** What the user should know: a missing permission, a login prompt, what was read and skipped. */
  readonly notices: readonly string[];
}

/** A node as the API server has it at this moment. */
export interface FreshNode {
  readonly name: string;
  readonly uid: string;
  readonly resourceVersion: string;
  /** The API's own entries, with `timeAdded` and any field that taintmap does not know. */
  readonly taints: readonly Taint[];
  readonly unschedulable: boolean;
}

export type WriteResult =
  | { readonly type: 'written'; readonly node: FreshNode }
  /** The node changed after it was read. Read it again and retry. */
  | { readonly type: 'conflict' }
  | { readonly type: 'gone' }
  /** By RBAC, admission or validation. Nothing changed. */
  | { readonly type: 'refused'; readonly message: string };

export interface ClusterIdentity {
  /** The same from every kubeconfig that reaches this cluster, where that can be known. */
  readonly id: string;
  readonly context: string;
  /** Who the API server takes us for. */
  readonly user: string;
}

/** The only way that taintmap changes a cluster. A failure to reach it is thrown as a `UserError`. */
export interface NodeWriter {
  identity(): Promise<ClusterIdentity>;
  /** Undefined when there is no such node. */
  read(name: string, signal?: AbortSignal): Promise<FreshNode | undefined>;
  /** Sets both fields, on the condition that the node is still as `basis` has it. */
  write(
    basis: FreshNode,
    spec: Pick<FreshNode, 'taints' | 'unschedulable'>,
    options?: { readonly dryRun?: boolean },
  ): Promise<WriteResult>;
}

/** Someone as the API server knows them. */
export interface Person {
  readonly username: string;
  readonly uid?: string | undefined;
  readonly groups: readonly string[];
  readonly extra?: Readonly<Record<string, readonly string[]>> | undefined;
}

/** Asks the API server about other people, with one request for each call. A failure is thrown as a `UserError`. */
export interface Reviewer {
  /** Undefined for a token that the cluster does not accept. */
  whoHolds(token: string): Promise<Person | undefined>;
  /** Without a namespace, in the whole cluster. */
  mayListPods(person: Person, namespace: string | undefined): Promise<boolean>;
}

/** A file of a folder or an archive that could not be read. */
export interface SkippedFile {
  readonly file: string;
  /** A sentence that starts with the file's name. */
  readonly reason: string;
  readonly mayHoldWorkload: boolean;
}

export type PodVerdict =
  | { readonly type: 'admitted'; readonly pod: unknown }
  | { readonly type: 'refused'; readonly message: string; readonly status: number }
  /** `not-asked`: a dry run is not to be had here. `failed`: it met a fault, such as a webhook that is down. */
  | { readonly type: 'not-asked' | 'failed'; readonly reason: string };

/** What the timeline needs of a cluster that changes. */
export interface Changing {
  readonly cluster: Cluster;
  /** Hands over every event in the cluster. Rejects with a `UserError`. */
  readonly listEvents?: (take: (event: Plain<'Event'>) => void) => Promise<void>;
  /** For a generated cluster, what happened in it and from when. */
  readonly past?: { readonly since: number; readonly records: readonly TimelineRecord[] };
}

/** Where a cluster comes from: a live API server, files or the demo. */
export interface Source {
  status(): SourceStatus;
  /** The current revision. */
  view(): View;
  /** Resolves once every wanted kind is read or known to be out of reach. Rejects with a `UserError`. */
  loaded(): Promise<void>;
  /** Calls back, perhaps very often, when the view or the status changes. Returns the way to stop. */
  subscribe(listener: () => void): () => void;
  /** The events of these objects only. Events that cannot be read are left out. */
  events(objects: readonly ObjectRef[], signal?: AbortSignal): Promise<readonly Plain<'Event'>[]>;
  /** The cluster that files are laid over, without them. */
  readonly base?: Source;
  readonly skippedFiles?: readonly SkippedFile[];
  /** What admission makes of a pod. Nothing is stored. Only a live source that is not read-only has it. */
  readonly dryRun?: (namespace: string, pod: object) => Promise<PodVerdict>;
  /** Only a live source has it. */
  readonly reviewer?: Reviewer;
  /** Both are absent for files. */
  readonly writer?: NodeWriter;
  readonly changing?: Changing;
  close(): Promise<void>;
}

/** What every source is opened with. */
export interface SourceOptions {
  readonly poolLabels?: readonly string[];
  /** The release to follow, in place of the one that the source shows. */
  readonly kubernetesVersion?: string;
  /** A live source reads only these. All but events, unless given. */
  readonly kinds?: readonly Kind[];
  /** Keep up with changes, and keep trying after a failure. A one-off command lists once. */
  readonly watch?: boolean;
  readonly readOnly?: boolean;
  /** Have the API server admit the pods of files that are laid over it. */
  readonly dryRun?: boolean;
}
