import type { View } from '../cluster/view.ts';
import { newestPodOf, type Workload } from '../cluster/workloads.ts';
import { admit } from '../kubernetes/admission/admit.ts';
import { daemonTemplateOf, isDaemonPod } from '../kubernetes/controllers/successor.ts';
import { changedPod } from '../model/layout.ts';
import type { Pod } from '../model/records.ts';

/** What the workload's next pod would be like. A running pod with no owner has no next pod. */
export function nextPodOf(view: View, workload: Workload): Pod | undefined {
  const { controller } = workload;
  const pod = newestPodOf(workload);
  if (!pod) return controller && admit(view, controller).pod;
  if (isDaemonPod(pod)) return changedPod(daemonTemplateOf(view, pod), { pinnedTo: undefined });
  return pod.nodeName === undefined || (pod.owner && pod.owner.kind !== 'Node') ? pod : undefined;
}
