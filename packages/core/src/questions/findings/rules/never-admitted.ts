import { isHeldByKueue, queueFaultOf, type QueueFault } from '../../../providers/platforms/kueue.ts';
import type { Hit, Rule } from '../rule.ts';
import { culprits } from '../wording.ts';
import { checkedWorkloads, type Checked } from '../workloads.ts';

export const neverAdmitted: Rule<Checked, Hit & { readonly fault: QueueFault }> = {
  id: 'never-admitted',
  severity: 'warning',
  summary: 'A workload that Kueue cannot admit, however long it waits',
  subjects: checkedWorkloads,
  check(checked, view) {
    const subject = checked.workload.controller ?? checked.pod;
    const fault =
      subject.uid === '' || isHeldByKueue(subject) ? queueFaultOf(view, subject, checked.pod) : undefined;
    return fault ? [{ cause: fault.cause, objects: [checked], fault }] : [];
  },
  describe(hits) {
    const [{ fault }] = hits;
    return {
      message: `Kueue cannot admit ${culprits(hits, 'workload').text}: ${fault.cause}.`,
      fix: fault.remedy,
    };
  },
};
