import { compareText } from '../base/compare.ts';
import type { Labels } from './selector.ts';
import type { podSpec, podTemplate } from './shapes/pod.ts';
import type { Read } from './shapes/shape.ts';
import type { Toleration } from './taint.ts';

export interface ObjectRef {
  readonly kind: string;
  /** The empty string for an object that has none. */
  readonly namespace: string;
  readonly name: string;
}

export interface OwnerRef {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
}

export const DEFECT_RULES = [
  'invalid-taint',
  'invalid-toleration',
  'invalid-placement',
  'misplaced-tolerations',
] as const;

/** Something wrong with an object as it was written, which its record alone would no longer show. */
export interface Defect {
  readonly rule: (typeof DEFECT_RULES)[number];
  /** From the object's root, such as `spec.template.spec.tolerations[0].value`. */
  readonly path: string;
  readonly message: string;
  readonly fix: string;
  readonly line?: number;
  /** Misplaced tolerations, as they would read once moved. */
  readonly tolerations?: readonly Toleration[];
}

/** What the API server said to a dry run of a manifest's pod. */
export interface DryRun {
  /** The spec as it was written. */
  readonly sent: Read<typeof podSpec>;
  readonly admitted?: Read<typeof podTemplate>;
  readonly refusal?: string;
  /** Why it gave neither answer. With `inDoubt`, the model cannot stand in for it. */
  readonly unanswered?: { readonly reason: string; readonly inDoubt: boolean };
}

/** Where in a file an object was read. */
export interface Origin {
  readonly file: string;
  readonly line?: number;
  /** The Helm template that it was rendered from, as its `# Source:` line names it. */
  readonly template?: string;
  readonly defects?: readonly Defect[];
  /** In a manifest, the line of each of a node's taints or of a pod's or template's tolerations. */
  readonly entryLines?: readonly number[];
  /** The records of other manifests with its kind, namespace and name, such as another environment's. */
  readonly namesakes?: readonly Meta[];
  /** Its file is laid over a cluster. */
  readonly isApplied?: true;
  readonly dryRun?: DryRun;
}

export interface Meta extends ObjectRef {
  readonly apiVersion: string;
  /** The empty string in a manifest. */
  readonly uid: string;
  readonly labels: Labels;
  /** Only those that a rule reads. */
  readonly annotations: Labels;
  /** Milliseconds since the epoch. */
  readonly created: number | undefined;
  /** The deletion timestamp, in milliseconds since the epoch. */
  readonly deleting: number | undefined;
  /** The controller, or else the first owner. */
  readonly owner: OwnerRef | undefined;
  readonly origin: Origin | undefined;
}

/** Unique among the objects of one kind. */
export function nameKey(namespace: string, name: string): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** Unique among all objects. */
export function refKey(ref: ObjectRef): string {
  return `${ref.kind}/${ref.namespace}/${ref.name}`;
}

export function refOf({ kind, namespace, name }: ObjectRef): ObjectRef {
  return { kind, namespace, name };
}

/** An owner is in the namespace of what it owns. */
export function ownerIn(namespace: string, { kind, name }: Pick<OwnerRef, 'kind' | 'name'>): ObjectRef {
  return { kind, namespace, name };
}

export function qualifiedName({ namespace, name }: ObjectRef): string {
  return nameKey(namespace, name);
}

export function compareRefs(a: ObjectRef, b: ObjectRef): number {
  return compareText(a.namespace, b.namespace) || compareText(a.name, b.name) || compareText(a.kind, b.kind);
}
