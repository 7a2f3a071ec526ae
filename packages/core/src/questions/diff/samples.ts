import { sameValue } from '../../base/same-value.ts';
import type { View } from '../../cluster/view.ts';
import { newestPodOf, type Workload } from '../../cluster/workloads.ts';
import { admit } from '../../kubernetes/admission/admit.ts';
import { isMirrorPod } from '../../kubernetes/controllers/successor.ts';
import type { Pod } from '../../model/records.ts';
import { nextPodOf } from '../../simulation/next-pod.ts';

function sampleOf(view: View, workload: Workload): Pod | undefined {
  const pod = nextPodOf(view, workload) ?? newestPodOf(workload);
  return pod && !isMirrorPod(pod) ? pod : undefined;
}

/** A pod that stands for the workload on each side. Its running pods lag behind a template that has changed. */
export function samplesOf(
  before: View,
  was: Workload | undefined,
  after: View,
  is: Workload,
): readonly [Pod | undefined, Pod | undefined] {
  const former = was && sampleOf(before, was);
  if (!is.controller) return [former, sampleOf(after, is)];
  if (!was?.controller)
    return [former, is.controller.uid === '' ? admit(after, is.controller).pod : sampleOf(after, is)];
  if (sameValue(was.controller.template.spec, is.controller.template.spec)) {
    // One Pending pod that could never be placed says nothing of where the others run.
    const isWaiting = former?.phase === 'Pending' && was.kind !== 'DaemonSet';
    const placed = isWaiting ? was.podGroups.flat().find(({ nodeName }) => nodeName) : undefined;
    return [placed ?? former, placed ?? former];
  }
  return [admit(before, was.controller).pod, admit(after, is.controller).pod];
}

/** Whether taints and labels give both the same nodes. */
export function choosesAlike({ spec: a }: Pod, { spec: b }: Pod): boolean {
  return (
    a === b ||
    sameValue(
      [a.tolerations, a.fields.nodeSelector, a.nodeTerms],
      [b.tolerations, b.fields.nodeSelector, b.nodeTerms],
    )
  );
}
