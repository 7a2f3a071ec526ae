import { counted, listed } from '../../base/text/phrases.ts';
import { byWorkload, type WorkloadGroup } from '../../cluster/by-workload.ts';
import type { View } from '../../cluster/view.ts';
import { refKey, qualifiedName } from '../../model/object.ts';
import type { Taint } from '../../model/taint.ts';
import type { NodeChange } from '../../simulation/plan/node-changes.ts';
import type { Unplaced } from './pod-outcomes.ts';
import type { Warning } from './warnings/warning.ts';

export interface ConfirmationReason {
  readonly code: 'evicts' | 'strands' | 'force-detach' | 'guard-removed' | 'unseen-pods';
  readonly message: string;
}

export interface Confirmation {
  readonly required: boolean;
  readonly reasons: readonly ConfirmationReason[];
  /** The `refKey` of every workload that loses a pod. */
  readonly workloads: readonly string[];
}

interface Stakes {
  readonly changes: readonly NodeChange[];
  readonly evictedWorkloads: readonly WorkloadGroup<unknown>[];
  readonly stranded: readonly Unplaced[];
  readonly warnings: readonly Warning[];
}

/** Whether these new taints could delete pods that the view does not hold. */
export function mayEvictUnseen(view: View, added: readonly Taint[]): boolean {
  return !view.isComplete('Pod') && added.some(({ effect }) => effect === 'NoExecute');
}

export function confirmationOf(
  view: View,
  { changes, evictedWorkloads, stranded, warnings }: Stakes,
): Confirmation {
  const reasons: ConfirmationReason[] = [];
  const evicted = evictedWorkloads.map(({ workload }) => refKey(workload));
  if (evicted.length > 0) {
    const pods = evictedWorkloads.reduce((sum, { items }) => sum + items.length, 0);
    const message = `It deletes ${counted(pods, 'pod')} of ${counted(evicted.length, 'workload')}. Undoing the edit does not bring them back.`;
    reasons.push({ code: 'evicts', message });
  }
  if (stranded.length > 0) {
    const names = byWorkload(view, stranded).map(({ workload }) => qualifiedName(workload));
    reasons.push({ code: 'strands', message: `It leaves pods of ${listed(names)} with nowhere to go.` });
  }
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
  return { required: reasons.length > 0, reasons, workloads: evicted };
}
