import { withPodDefaults } from '../../cluster/projection/pod-defaults.ts';
import { internLabels } from '../../cluster/projection/project-meta.ts';
import { projectSpec, specFieldsOf } from '../../cluster/projection/project-pod.ts';
import type { View } from '../../cluster/view.ts';
import type { Meta } from '../../model/object.ts';
import {
  isController,
  type Controller,
  type Pod,
  type PodSpecFields,
  type PodTemplate,
  type Volume,
} from '../../model/records.ts';
import { podSpec } from '../../model/shapes/pod.ts';
import type { Toleration } from '../../model/taint.ts';
import {
  addOrOverwrite,
  mergeTolerations,
  withDaemonTolerations,
  withDefaultTolerations,
} from './added-tolerations.ts';
import { addsExtendedResourceTolerations, extendedResourceTolerations } from './extended-resources.ts';
import { priorityOf } from './priority.ts';

export interface AddedToleration {
  readonly toleration: Toleration;
  /** `ExtendedResourceToleration` is inferred from the cluster's pods. */
  readonly by:
    'DaemonSet controller' | 'DefaultTolerationSeconds' | 'ExtendedResourceToleration' | 'RuntimeClass';
}

/** The pod that the cluster would make from a template or a manifest. */
export interface Admitted {
  /** It has the controller's name, and the controller as its owner. It is not in the view. */
  readonly pod: Pod;
  readonly added: readonly AddedToleration[];
  /** Why admission would refuse the pod. */
  readonly refusal: string | undefined;
  readonly notChecked: readonly string[];
}

interface ClassResult {
  readonly fields: PodSpecFields;
  readonly refusal?: string;
  readonly notChecked?: string;
}

function withRuntimeClass(view: View, fields: PodSpecFields): ClassResult {
  const name = fields.runtimeClassName;
  if (name === undefined) return { fields };
  const runtimeClass = view.get('RuntimeClass', name);
  if (!runtimeClass) {
    return view.isComplete('RuntimeClass')
      ? { fields, refusal: `RuntimeClass "${name}" does not exist` }
      : {
          fields,
          notChecked: `RuntimeClass "${name}" was not read. It may add a node selector, tolerations and overhead.`,
        };
  }
  const { nodeSelector = {}, tolerations = [] } = runtimeClass.scheduling ?? {};
  const clash = Object.keys(nodeSelector).find(
    (key) => (fields.nodeSelector?.[key] ?? nodeSelector[key]) !== nodeSelector[key],
  );
  if (clash)
    return { fields, refusal: `its node selector and that of RuntimeClass "${name}" disagree on ${clash}` };
  return {
    fields: {
      ...fields,
      overhead: runtimeClass.overhead?.podFixed ?? fields.overhead,
      nodeSelector: { ...fields.nodeSelector, ...nodeSelector },
      tolerations: runtimeClass.scheduling
        ? mergeTolerations(fields.tolerations ?? [], tolerations)
        : fields.tolerations,
    },
  };
}

function withPriority(view: View, fields: PodSpecFields): ClassResult {
  const priority = priorityOf(view, fields);
  const subject = `PriorityClass "${fields.priorityClassName}"`;
  if (priority === 'missing') return { fields, refusal: `${subject} does not exist` };
  if (priority === 'not-read')
    return { fields, notChecked: `${subject} was not read. It decides which pods this one may preempt.` };
  return { fields: { ...fields, ...priority } };
}

/** The claims that a StatefulSet would make do not exist yet, so they stand in as ephemeral volumes. */
function withClaimTemplates(volumes: readonly Volume[] = [], names: readonly string[]): Volume[] {
  return [
    ...volumes.filter(({ name = '' }) => !names.includes(name)),
    ...names.map((name) => ({ name, ephemeral: {} })),
  ];
}

function templateOf(source: Controller | Pod): PodTemplate {
  if (!isController(source)) return { metadata: source, spec: specFieldsOf(source) };
  const { metadata, spec } = source.template;
  const claims = source.claimTemplates.map((claim) => claim.metadata?.name ?? '');
  return { metadata, spec: { ...spec, volumes: withClaimTemplates(spec?.volumes, claims) } };
}

function newPod(source: Meta, template: PodTemplate, fields: PodSpecFields): Pod {
  const { apiVersion, kind, namespace, name, origin } = source;
  return {
    kind: 'Pod',
    apiVersion: 'v1',
    namespace,
    name,
    uid: '',
    labels: internLabels(template.metadata?.labels),
    annotations: internLabels(template.metadata?.annotations),
    created: undefined,
    deleting: undefined,
    owner: kind === 'Pod' ? source.owner : { apiVersion, kind, name },
    origin,
    // Reading it again puts the fields in order and drops the empty ones, so that it interns like any other.
    ...projectSpec(podSpec.read(fields) ?? {}),
    started: undefined,
    phase: undefined,
    ready: false,
    nominatedNodeName: undefined,
    unscheduled: undefined,
    waiting: undefined,
    resize: undefined,
  };
}

/** A Pod as someone wrote it, which no API server has seen. */
export function isManifest(pod: Pod): boolean {
  return pod.uid === '' && pod.phase === undefined && pod.created === undefined;
}

/** Applies Pod defaulting, the DaemonSet controller's additions and the default admission plugins. */
export function admit(view: View, source: Controller | Pod): Admitted {
  const template = templateOf(source);
  let fields = withPodDefaults(template.spec ?? {}, internLabels(template.metadata?.labels));
  const added: AddedToleration[] = [];
  const step = (by: AddedToleration['by'], tolerations: readonly Toleration[] = []): void => {
    for (const toleration of tolerations)
      if (!fields.tolerations?.includes(toleration)) added.push({ toleration, by });
    fields = { ...fields, tolerations };
  };
  if (source.kind === 'DaemonSet') {
    step(
      'DaemonSet controller',
      withDaemonTolerations(fields.tolerations ?? [], fields.hostNetwork ?? false),
    );
  }
  step('DefaultTolerationSeconds', withDefaultTolerations(fields.tolerations ?? []));
  const extended = extendedResourceTolerations(fields);
  if (extended.length > 0 && view.memo(addsExtendedResourceTolerations)) {
    step('ExtendedResourceToleration', addOrOverwrite(fields.tolerations ?? [], extended));
  }
  const priority = withPriority(view, fields);
  const runtime = withRuntimeClass(view, priority.fields);
  step('RuntimeClass', runtime.fields.tolerations);
  return {
    pod: newPod(source, template, runtime.fields),
    added: added.filter(({ toleration }) => runtime.fields.tolerations?.includes(toleration)),
    refusal: priority.refusal ?? runtime.refusal,
    notChecked: [priority.notChecked, runtime.notChecked].filter((gap) => gap !== undefined),
  };
}
