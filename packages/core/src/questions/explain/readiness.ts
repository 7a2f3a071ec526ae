import type { View } from '../../cluster/view.ts';
import { findWorkload, podsOf } from '../../cluster/workloads.ts';
import { isController } from '../../model/records.ts';
import type { Explanation } from '../../reports/schemas/explanation.ts';
import type { Subject } from './subject.ts';

/** How whole a workload is. A pod that is being deleted counts for nothing. */
export function readinessOf(view: View, subject: Subject): Explanation['pods'] {
  if (!isController(subject) || !view.isComplete('Pod', subject.namespace)) return undefined;
  const workload = findWorkload(view, subject);
  const pods = workload ? podsOf(workload).filter(({ deleting }) => deleting === undefined) : [];
  if (pods.length === 0) return undefined;
  return {
    ready: pods.filter(({ ready }) => ready).length,
    wanted: Math.max(subject.replicas ?? 0, pods.length),
  };
}
