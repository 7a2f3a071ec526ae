import { intern, NONE } from '../../base/intern.ts';
import type { FieldPath } from '../../model/field-path.ts';
import type {
  ClaimTemplate,
  Controller,
  ControllerCondition,
  PodTemplate,
  RolloutFields,
  Strategy,
} from '../../model/records.ts';
import type { LabelSelector } from '../../model/selector.ts';
import { podTemplate } from '../../model/shapes/pod.ts';
import { projectMeta, type Identity, type Metadata } from './project-meta.ts';

interface TemplateHolder {
  readonly template?: PodTemplate;
  readonly replicas?: number;
  readonly parallelism?: number;
  readonly completions?: number;
}

/** What the shapes of all workload kinds read, together. */
export interface ControllerFields {
  readonly metadata?: Metadata;
  readonly spec?: TemplateHolder &
    RolloutFields & {
      readonly updateStrategy?: Strategy;
      readonly selector?: LabelSelector;
      readonly suspend?: true;
      readonly jobTemplate?: { readonly spec?: TemplateHolder };
      readonly volumeClaimTemplates?: readonly ClaimTemplate[];
    };
  readonly status?: {
    readonly conditions?: readonly ControllerCondition[];
    readonly updateRevision?: string;
  };
}

const KEPT_CONDITIONS = new Set(['ReplicaFailure', 'Complete', 'Failed']);

export function projectController(
  { metadata, spec, status }: ControllerFields,
  identity: Identity,
): Controller {
  const holder = spec?.jobTemplate?.spec ?? spec;
  const conditions = status?.conditions?.filter(
    (each) => each.status === 'True' && KEPT_CONDITIONS.has(each.type ?? ''),
  );
  return {
    template: intern('template', holder?.template ?? {}),
    // Not first: V8 gives each object that starts with a spread a hidden class of its own.
    ...projectMeta(metadata, identity),
    replicas: holder?.replicas ?? holder?.parallelism,
    selector: spec?.selector && intern('selector', spec.selector),
    suspended: spec?.suspend ?? false,
    rollout: intern('rollout', {
      strategy: spec?.strategy ?? spec?.updateStrategy,
      paused: spec?.paused,
      podManagementPolicy: spec?.podManagementPolicy,
      ordinals: spec?.ordinals,
      completions: holder?.completions,
    }),
    updateRevision: status?.updateRevision,
    claimTemplates: spec?.volumeClaimTemplates ?? NONE,
    conditions: conditions?.length ? conditions : NONE,
  };
}

/** The path from an object's root to its pod spec. */
export function podSpecPath({ kind, custom }: Pick<Controller, 'kind' | 'custom'>): FieldPath {
  if (custom) return custom.path;
  if (kind === 'Pod') return ['spec'];
  return kind === 'CronJob'
    ? ['spec', 'jobTemplate', 'spec', 'template', 'spec']
    : ['spec', 'template', 'spec'];
}

/** The labels and the spec of a template, or of a whole pod. */
export function readPodTemplate(value: unknown): PodTemplate {
  return podTemplate.read(value) ?? {};
}

/** The name by which the API knows it, which for one part of a custom resource is not the record's own. */
export function objectNameOf({ name, custom }: Pick<Controller, 'name' | 'custom'>): string {
  return custom?.resource ?? name;
}
