import { refKey } from '../../../model/object.ts';
import { isController, type FailedPod } from '../../../model/records.ts';
import { failureDiagnosis, failureLoops } from '../../../placement/failures.ts';
import type { PodFacts } from '../facts.ts';
import type { Subject } from '../subject.ts';
import type { Finding } from './finding.ts';

export function isFailed(subject: Subject): subject is FailedPod {
  return 'failure' in subject;
}

/** A failed pod, or a workload whose pods keep failing. A manifest that is being deployed may be the cure. */
export function failedDiagnosis({ view, candidate: { subject, rollout } }: PodFacts): Finding | undefined {
  const loops = failureLoops(view);
  const pods = isFailed(subject)
    ? ([...loops.values()].find((loop) => loop.pods.includes(subject))?.pods ?? ([subject] as const))
    : isController(subject) && !rollout && loops.get(refKey(subject))?.pods;
  return pods ? { state: 'failing', check: 'fail', ...failureDiagnosis(view, pods) } : undefined;
}
