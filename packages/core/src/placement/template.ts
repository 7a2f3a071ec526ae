import { projectSpec, specFieldsOf } from '../cluster/projection/project-pod.ts';
import type { View } from '../cluster/view.ts';
import { topOwnerOf } from '../cluster/workloads.ts';
import { admit, type Admitted } from '../kubernetes/admission/admit.ts';
import { changedPod } from '../model/layout.ts';
import { ownerIn } from '../model/object.ts';
import { isController, type Controller, type Pod, type PodSpecFields } from '../model/records.ts';
import { podSpec } from '../model/shapes/pod.ts';

/** The highest of the pod's owners whose template was read. */
export function templateOwnerOf(view: View, subject: Pod | Controller): Controller | undefined {
  if (isController(subject)) return subject;
  const above = ({ owner, namespace }: Pod | Controller): Controller | undefined =>
    owner && view.controller(ownerIn(namespace, owner));
  const direct = above(subject);
  // The top owner may be of a kind that has no template, such as an operator's resource.
  const owners = [view.controller(topOwnerOf(view, subject)), direct && above(direct), direct];
  return owners.find((owner) => owner && (owner.custom?.form ?? 'template') === 'template');
}

export function withSpec(controller: Controller, spec: PodSpecFields): Controller {
  return { ...controller, template: { ...controller.template, spec } };
}

export function withFields(pod: Pod, fields: PodSpecFields): Pod {
  return changedPod(pod, projectSpec(podSpec.read(fields) ?? {}));
}

/** Adapts the pod of an answer, and that of its alternative. */
export function mapAdmitted(admitted: Admitted, adapt: (pod: Pod) => Pod): Admitted {
  const { pod, unproven } = admitted;
  return {
    ...admitted,
    pod: adapt(pod),
    unproven: unproven && { ...unproven, ifOn: mapAdmitted(unproven.ifOn, adapt) },
  };
}

/** What the owner's template would make in this pod's place. Its controller gives it what it gave this one. */
export function replacementOf(view: View, pod: Pod, owner: Controller): Admitted {
  const { volumes, priority, schedulerName, affinity } = specFieldsOf(pod);
  const pin = owner.kind === 'DaemonSet' && { affinity };
  return mapAdmitted(admit(view, owner), (made) =>
    withFields(pod, { ...specFieldsOf(made), volumes, priority, schedulerName, ...pin }),
  );
}
