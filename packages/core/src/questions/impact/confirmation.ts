import { counted } from '../../base/text/phrases.ts';
import { shownAmong } from '../../cluster/audience.ts';
import { byWorkload, type WorkloadGroup } from '../../cluster/by-workload.ts';
import type { View } from '../../cluster/view.ts';
import { refKey, type ObjectRef } from '../../model/object.ts';
import type { Pod } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import type { ImpactReport } from '../../reports/schemas/impact.ts';
import type { NodeChange } from '../../simulation/plan/node-changes.ts';
import type { Unplaced } from '../../simulation/unplaced.ts';
import { namesFor } from '../../wording/names.ts';
import type { Warning } from './warnings/warning.ts';

export type Confirmation = ImpactReport['confirmation'];

interface Stakes {
  readonly changes: readonly NodeChange[];
  readonly evictedWorkloads: readonly WorkloadGroup<unknown>[];
  readonly preempted: readonly { readonly pod: Pod }[];
  readonly mayBePreempted: readonly ObjectRef[];
  readonly stranded: readonly Unplaced[];
  readonly atRisk: readonly Unplaced[];
  readonly warnings: readonly Warning[];
}

/** Whether these new taints could delete pods that the view does not hold. */
export function mayEvictUnseen(view: View, added: readonly Taint[]): boolean {
  return !view.isComplete('Pod') && added.some(({ effect }) => effect === 'NoExecute');
}

export function confirmationOf(
  view: View,
  { changes, evictedWorkloads, preempted, mayBePreempted, stranded, atRisk, warnings }: Stakes,
): Confirmation {
  const reasons: Confirmation['reasons'][number][] = [];
  const evicted = evictedWorkloads.map(({ workload }) => workload);
  if (evicted.length > 0) {
    const pods = evictedWorkloads.reduce((sum, { items }) => sum + items.length, 0);
    const message = `It deletes ${counted(pods, 'pod')} of ${counted(evicted.length, 'workload')}. Undoing the edit does not bring them back.`;
    reasons.push({ code: 'evicts', message });
  }
  const workloadsOf = (pods: readonly { readonly pod: Pod }[]): ObjectRef[] =>
    byWorkload(view, pods).map(({ workload }) => workload);
  const names = (workloads: readonly ObjectRef[]): string => namesFor(view.audience, workloads, 'workload');
  const victims = workloadsOf(preempted);
  if (victims.length > 0) {
    const message = `To make room, the scheduler then preempts ${counted(preempted.length, 'pod')} of ${names(victims)}.`;
    reasons.push({ code: 'preempts', message });
  } else if (mayBePreempted.length > 0) {
    const message = `To make room, the scheduler may preempt pods of ${names(mayBePreempted)}.`;
    reasons.push({ code: 'preempts', message });
  }
  if (stranded.length > 0)
    reasons.push({
      code: 'strands',
      message: `It leaves pods of ${names(workloadsOf(stranded))} with nowhere to go.`,
    });
  if (atRisk.length > 0)
    reasons.push({
      code: 'at-risk',
      message: `It may leave pods of ${names(workloadsOf(atRisk))} with nowhere to go.`,
    });
  const codes = new Set(warnings.map(({ code }) => code));
  if (codes.has('force-detach'))
    reasons.push({ code: 'force-detach', message: 'It detaches volumes by force.' });
  if (codes.has('guard-removed'))
    reasons.push({ code: 'guard-removed', message: 'It removes a fault, start-up or termination taint.' });
  if (changes.some(({ added }) => mayEvictUnseen(view, added)))
    reasons.push({
      code: 'unseen-pods',
      message: 'It adds a NoExecute taint where not every pod can be seen.',
    });
  const workloads = [
    ...new Set(shownAmong(view.audience, [...evicted, ...victims, ...mayBePreempted]).map(refKey)),
  ];
  return { required: reasons.length > 0, reasons, workloads };
}
