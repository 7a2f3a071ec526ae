import { sameValue } from '../../../base/same-value.ts';
import { objectNameOf } from '../../../cluster/projection/project-controller.ts';
import type { View } from '../../../cluster/view.ts';
import { findWorkload } from '../../../cluster/workloads.ts';
import { ownerIn, refKey } from '../../../model/object.ts';
import type { Controller, Pod } from '../../../model/records.ts';
import { isUpToDate } from '../../admission/injected.ts';
import type { Slot } from './rules.ts';

const REVISION = 'deployment.kubernetes.io/revision';

/** The label by which a controller tells the pods of its templates apart. */
export function revisionLabelOf({ kind }: Controller): string | undefined {
  if (kind === 'Deployment') return 'pod-template-hash';
  return kind === 'StatefulSet' || kind === 'DaemonSet' ? 'controller-revision-hash' : undefined;
}

/** The pods that a workload has in the cluster. The parts of one custom resource share them. */
export function podsOfController(view: View, controller: Controller): readonly Pod[] {
  const ref = { ...controller, name: objectNameOf(controller) };
  return findWorkload(view, ref)?.podGroups.flat() ?? view.podIndexes.byOwner.get(refKey(ref));
}

export function slotOf({ kind }: Controller, { name, nodeName, pinnedTo }: Pod): Slot {
  if (kind === 'DaemonSet') return nodeName ?? pinnedTo;
  return kind === 'StatefulSet' ? Number(name.slice(name.lastIndexOf('-') + 1)) : undefined;
}

/** Whether a pod was made from the template that its workload has now. `made` is what that template makes. */
export function isOfTemplate(view: View, controller: Controller, pod: Pod, made: Pod): boolean {
  const maker = pod.owner && view.controller(ownerIn(pod.namespace, pod.owner));
  if (maker && maker.kind !== controller.kind) {
    // A restart, or a change to a field that is not read, shows only in the revision.
    const [own, latest] = [maker, controller].map(({ annotations }) => annotations[REVISION]);
    return (own ?? latest) === (latest ?? own) && sameValue(maker.template.spec, controller.template.spec);
  }
  return isUpToDate(pod, controller) ?? (pod.ready || pod.spec === made.spec);
}
