import { sameValue } from '../../base/same-value.ts';
import { inNamespace } from '../../cluster/in-namespace.ts';
import { withPodDefaults } from '../../cluster/projection/pod-defaults.ts';
import { internLabels } from '../../cluster/projection/project-meta.ts';
import { projectSpec, specFieldsOf } from '../../cluster/projection/project-pod.ts';
import type { View } from '../../cluster/view.ts';
import { changedPod } from '../../model/layout.ts';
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
import { withDaemonTolerations } from './added-tolerations.ts';
import { AdmissionChain, type AddedToleration } from './chain.ts';
import { extendedResourceTolerations } from './extended-resources.ts';
import { gatedFieldsOf, withoutGatedFields } from './gated-fields.ts';
import { precedentOf, withInjected } from './injected.ts';
import { rulesOf } from './namespace-rules.ts';
import type { Refusal } from './plugin.ts';

/** The pod that the cluster would make from a template or a manifest. */
export interface Admitted {
  /** It has the controller's name, and the controller as its owner. It is not in the view. */
  readonly pod: Pod;
  readonly added: readonly AddedToleration[];
  /** A full quota is not among these, since it depends on the moment. See `QuotaLedger`. */
  readonly refusal: Refusal | undefined;
  /** What the pod names and could not be read. */
  readonly notChecked: readonly string[];
  /** Where the namespace asks for plugins that may be off. The rest of this answer takes them as off. */
  readonly unproven?: { readonly plugins: readonly string[]; readonly ifOn: Admitted };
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

function newPod(source: Meta, { metadata, spec = {} }: PodTemplate, fields: PodSpecFields): Pod {
  const { apiVersion, kind, namespace, name, origin } = source;
  const pod: Pod = {
    kind: 'Pod',
    apiVersion: 'v1',
    namespace,
    name,
    uid: '',
    labels: internLabels(metadata?.labels),
    annotations: internLabels(metadata?.annotations),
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
    disruption: undefined,
  };
  if (kind !== 'DaemonSet') return pod;
  const tolerations = withDaemonTolerations(spec.tolerations ?? [], spec.hostNetwork ?? false);
  return changedPod(pod, { written: projectSpec(podSpec.read({ ...spec, tolerations }) ?? {}).spec });
}

/** A Pod as someone wrote it, which no API server has seen. */
export function isManifest(pod: Pod): boolean {
  return pod.uid === '' && pod.phase === undefined && pod.created === undefined;
}

function chainFor(view: View, source: Controller | Pod, assumeOn = false): AdmissionChain {
  const { metadata, spec = {} } = templateOf(source);
  const { fields, notChecked } = withoutGatedFields(view, spec);
  const chain = new AdmissionChain(
    view,
    source,
    withPodDefaults(fields, internLabels(metadata?.labels)),
    assumeOn,
  );
  chain.step('API server', { fields: chain.fields, notChecked });
  return chain;
}

/** What the model expects of an earlier template, and what the API server really made of it. */
function evidenceOf(
  view: View,
  source: Controller | Pod,
): readonly [PodSpecFields, PodSpecFields] | undefined {
  const { sent, admitted } = source.origin?.dryRun ?? {};
  if (sent && admitted?.spec) {
    const earlier = isController(source)
      ? { ...source, template: { spec: sent } }
      : { ...source, ...projectSpec(sent) };
    return [chainFor(view, earlier).fields, admitted.spec];
  }
  const precedent = isController(source) ? precedentOf(view, source) : undefined;
  return precedent && [chainFor(view, precedent.maker).fields, precedent.pod.spec.fields];
}

function modelled(view: View, source: Controller | Pod, assumeOn = false): Admitted {
  const chain = chainFor(view, source, assumeOn);
  const evidence = evidenceOf(view, source);
  if (evidence) chain.step('a webhook or a policy', { fields: withInjected(chain.fields, ...evidence) });
  const { unproven: plugins, ...result } = chain.finish();
  const admitted = { pod: newPod(source, templateOf(source), chain.fields), ...result };
  return plugins.length > 0
    ? { ...admitted, unproven: { plugins, ifOn: modelled(view, source, true) } }
    : admitted;
}

/** The API server's own answer, as long as the spec is still the one that it was asked about. */
function fromDryRun(view: View, source: Controller | Pod): Admitted | undefined {
  const { sent, admitted, refusal } = source.origin?.dryRun ?? {};
  const written = isController(source) ? source.template.spec : specFieldsOf(source);
  if (!(admitted ?? refusal) || !sameValue(podSpec.read(written), sent)) return undefined;
  const { pod, added } = modelled(view, source);
  if (refusal !== undefined)
    return { pod, added, refusal: { by: 'API server', message: refusal }, notChecked: [] };
  const { metadata, spec } = templateOf(source);
  const labels = internLabels({ ...admitted?.metadata?.labels, ...metadata?.labels });
  const fields = withPodDefaults({ ...admitted?.spec, volumes: spec?.volumes }, labels);
  return {
    pod: newPod(source, { metadata: { ...metadata, labels }, spec }, fields),
    added,
    refusal: undefined,
    notChecked: [],
  };
}

/** All that admission reads of the view for this template. Undefined where it also looks at the cluster's pods. */
function inputsOf(view: View, source: Controller): readonly unknown[] | undefined {
  const { namespace, template } = source;
  const { runtimeClassName, priorityClassName } = template.spec ?? {};
  const isPriorityInferred = priorityClassName !== undefined && !view.get('PriorityClass', priorityClassName);
  if (runtimeClassName || isPriorityInferred || rulesOf(view.get('Namespace', namespace)).length > 0)
    return undefined;
  if (gatedFieldsOf(view, template.spec).length > 0) return undefined;
  const precedent = precedentOf(view, source);
  const objects = [
    inNamespace(view, 'LimitRange', namespace),
    inNamespace(view, 'ResourceQuota', namespace),
    view.all('PriorityClass'),
  ];
  return [...objects, precedent?.pod.spec, precedent?.maker.template];
}

/** Most revisions change nothing that admission reads, so an answer is kept from one to the next. */
const known = new WeakMap<Controller, { readonly inputs: readonly unknown[]; readonly admitted: Admitted }>();

/** Applies Pod defaulting, the DaemonSet controller's additions and admission. */
export function admit(view: View, source: Controller | Pod): Admitted {
  if (!isController(source)) return fromDryRun(view, source) ?? modelled(view, source);
  const [inputs, last] = [inputsOf(view, source), known.get(source)];
  if (last && inputs?.every((input, index) => input === last.inputs[index])) return last.admitted;
  const admitted = fromDryRun(view, source) ?? modelled(view, source);
  if (inputs && extendedResourceTolerations(admitted.pod.spec.fields).length === 0)
    known.set(source, { inputs, admitted });
  return admitted;
}

/** A Pod manifest as the API server would store it. Any other pod has been through that already. */
export function admitManifest(view: View, pod: Pod): Pod {
  return isManifest(pod) ? { ...admit(view, pod).pod, deleting: pod.deleting, written: pod.spec } : pod;
}

/** A manifest's pod before admission added to it, or any other pod as it is. */
export function asWritten(pod: Pod): Pod {
  return pod.written ? changedPod(pod, { spec: pod.written }) : pod;
}

/** A pod that is made with a `nodeName` skips the scheduler, so NoSchedule does not stop it. */
export function asScheduled(pod: Pod): Pod {
  if (pod.nodeName === undefined || pod.owner?.kind === 'DaemonSet') return pod;
  const tolerations = [...pod.spec.tolerations, { operator: 'Exists', effect: 'NoSchedule' }];
  return changedPod(pod, projectSpec({ ...specFieldsOf(pod), tolerations }));
}
