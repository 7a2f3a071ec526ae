import { projectSpec, specFieldsOf } from '../../../cluster/projection/project-pod.ts';
import type { View } from '../../../cluster/view.ts';
import { topOwnerOf } from '../../../cluster/workloads.ts';
import { admit, asScheduled, asWritten } from '../../../kubernetes/admission/admit.ts';
import { changedPod } from '../../../model/layout.ts';
import { isController, type Controller, type Pod, type PodSpecFields } from '../../../model/records.ts';
import { podSpec } from '../../../model/shapes/pod.ts';
import type { Candidate, Subject } from '../subject.ts';
import { applySteps, type Step } from '../../../wording/json-patch.ts';
import type { Remedy } from './remedy.ts';

/** The highest of the pod's owners whose template was read. */
export function templateOwnerOf(view: View, subject: Subject): Controller | undefined {
  if (isController(subject)) return subject;
  const above = ({ owner, namespace }: Subject): Controller | undefined =>
    owner && view.controller({ ...owner, namespace });
  const direct = above(subject);
  // The top owner may be of a kind that has no template, such as an operator's resource.
  const owners = [view.controller(topOwnerOf(view, subject)), direct && above(direct), direct];
  return owners.find((owner) => owner && (owner.custom?.form ?? 'template') === 'template');
}

export function writtenFields(target: Subject): PodSpecFields {
  return isController(target) ? (target.template.spec ?? {}) : specFieldsOf(asWritten(target));
}

export interface Edited {
  readonly steps: readonly Step[];
  readonly fields: PodSpecFields;
}

/** Applies each remedy's steps before making the next one's. Undefined if one has nothing to work on. */
export function editFields(original: PodSpecFields, remedies: readonly Remedy[]): Edited | undefined {
  const steps: Step[] = [];
  let fields = original;
  for (const { edit } of remedies) {
    const more = edit ? edit(fields) : [];
    if (!more) return undefined;
    steps.push(...more);
    fields = podSpec.read(applySteps(fields, more)) ?? {};
  }
  return steps.length > 0 ? { steps, fields } : undefined;
}

function withFields(pod: Pod, fields: PodSpecFields): Pod {
  return changedPod(pod, projectSpec(podSpec.read(fields) ?? {}));
}

/** The pod that comes of the target once it has these fields. */
export function podFrom({ view, subject, pod }: Candidate, target: Subject, fields: PodSpecFields): Pod {
  if (!isController(target)) {
    const own = withFields(pod, { ...fields, nodeName: pod.nodeName });
    return target.written ? asScheduled(admit(view, own).pod) : own;
  }
  if (isController(subject))
    return asScheduled(admit(view, { ...target, template: { ...target.template, spec: fields } }).pod);
  // A replacement for this pod. Its controller and admission give it what they gave this one.
  const made = admit(view, { ...target, template: { metadata: { labels: pod.labels }, spec: fields } }).pod;
  const { volumes, priority, schedulerName, affinity } = specFieldsOf(pod);
  const pin = target.kind === 'DaemonSet' && { affinity };
  return withFields(pod, { ...specFieldsOf(made), volumes, priority, schedulerName, ...pin });
}
