import type { View } from '../../cluster/view.ts';
import { newestPodOf, shownWorkloads, type Workload } from '../../cluster/workloads.ts';
import { admit, isManifest } from '../../kubernetes/admission/admit.ts';
import type { Pod } from '../../model/records.ts';
import { dictionary } from '../../model/shapes/shape.ts';
import type { Toleration } from '../../model/taint.ts';
import type { Named } from './rule.ts';
import { defectHits } from './written-defects.ts';

/** A workload, as the rules see it. */
export interface Checked extends Named {
  readonly workload: Workload;
  /** What its template would make, or its newest pod where no template was read. */
  readonly pod: Pod;
  /** The newest pod made from it, which shows what webhooks add. Absent for a manifest laid over a cluster. */
  readonly newest: Pod | undefined;
  /** Its tolerations before admission, where that can be known. */
  readonly written: readonly Toleration[];
  readonly isDaemonSet: boolean;
  readonly isStatic: boolean;
  /** The API would refuse it, so what else is wrong with it cannot be told. */
  readonly isInvalid: boolean;
}

function check(view: View, workload: Workload): Checked | undefined {
  const { kind, namespace, name, controller } = workload;
  const latest = newestPodOf(workload);
  const pod = controller ? admit(view, controller).pod : latest;
  if (!pod) return undefined;
  const origin = controller ? controller.origin : pod.origin;
  const isSuperseded = origin !== undefined && latest?.origin === undefined;
  return {
    kind,
    namespace,
    name,
    annotations: controller ? dictionary(pod.annotations, controller.annotations) : pod.annotations,
    origin,
    workload,
    pod,
    newest: isSuperseded || !latest || isManifest(latest) ? undefined : latest,
    written: controller
      ? (controller.template.spec?.tolerations ?? [])
      : (pod.written ?? pod.spec).tolerations,
    isDaemonSet: kind === 'DaemonSet' || latest?.owner?.kind === 'DaemonSet',
    isStatic: pod.owner?.kind === 'Node' || 'kubernetes.io/config.mirror' in pod.annotations,
    isInvalid: defectHits(controller ?? pod, 'invalid-toleration').length > 0,
  };
}

const checkedSoFar = (): Map<Workload, Checked | undefined> => new Map();

/** Made one at a time, so that the first rule to ask can pause between them. */
export function* checkedWorkloads(view: View): Iterable<Checked> {
  const known = view.memo(checkedSoFar);
  for (const workload of shownWorkloads(view)) {
    if (!known.has(workload)) known.set(workload, check(view, workload));
    const checked = known.get(workload);
    if (checked) yield checked;
  }
}

/** Its next pod, as far as can be told: a real one has been through the cluster's webhooks. */
export function nextPod({ pod, newest, isDaemonSet }: Checked): Pod {
  return isDaemonSet ? pod : (newest ?? pod);
}

/** Scaled to zero, or suspended. */
export function isDormant({ workload: { controller, podCount } }: Checked): boolean {
  return podCount === 0 && (controller?.replicas === 0 || controller?.suspended === true);
}
