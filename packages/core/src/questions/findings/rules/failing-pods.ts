import { refKey } from '../../../model/object.ts';
import type { Diagnosis } from '../../../placement/cause.ts';
import { failureDiagnosis, failureLoops, type FailureLoop } from '../../../placement/failures.ts';
import type { Hit, Rule } from '../rule.ts';
import { refName } from '../../../wording/names.ts';

interface FailingHit extends Hit, FailureLoop {
  readonly diagnosis: Diagnosis;
}

export const failingPods: Rule<FailureLoop, FailingHit> = {
  id: 'failing-pods',
  severity: 'error',
  summary: 'A workload whose new pods a kubelet keeps rejecting or evicting',
  subjects: (view) => failureLoops(view).values(),
  check(loop, view) {
    const { workload, pods } = loop;
    const object = view.controller(workload) ?? pods[0];
    // A manifest that replaces the workload may be the cure.
    if (object.origin && object.uid === '') return [];
    return [{ ...loop, cause: refKey(workload), objects: [object], diagnosis: failureDiagnosis(view, pods) }];
  },
  describe: ([{ workload, diagnosis }]) => ({
    message: `${refName(workload)} loses its pods. ${diagnosis.summary}`,
    fix: diagnosis.advice?.[0] ?? '',
  }),
};
