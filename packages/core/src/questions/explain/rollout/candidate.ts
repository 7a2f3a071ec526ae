import { changedPod } from '../../../model/layout.ts';
import { isController, type Pod } from '../../../model/records.ts';
import { Analysis } from '../../../placement/analysis.ts';
import type { RolloutResult } from '../../../simulation/rollout.ts';
import { isDaemonTemplate, type Candidate } from '../subject.ts';

function unbound(pod: Pod): Pod {
  return changedPod(pod, { nodeName: undefined, phase: undefined, ready: false });
}

/** The pod that found no node, in the cluster as the rollout leaves it. */
export function stuckCandidate(candidate: Candidate, { stop, view }: RolloutResult): Candidate | undefined {
  if (stop?.type !== 'unplaced' || !stop.isUpdated) return undefined;
  // The run pins a pod that names its node, and an explanation tells the two apart.
  return { ...candidate, view, pod: candidate.pod.nodeName === undefined ? stop.pod : candidate.pod };
}

/**
 * What to explain of a workload that is being deployed: the pod that holds its rollout up, or else one new replica.
 * That is judged beside the old pods, unless it is their room or their claims that it gets.
 */
export function withRollout(candidate: Candidate, rollout: RolloutResult | undefined): Candidate {
  if (!rollout) return candidate;
  const { subject, admitted, pod } = candidate;
  const { stop, made } = rollout;
  if (stop?.type === 'refused')
    return { ...candidate, rollout, admitted: admitted && { ...admitted, refusal: stop.refusal } };
  if (isDaemonTemplate(candidate)) return { ...candidate, rollout };
  const stuck = stuckCandidate(candidate, rollout);
  if (stuck) return { ...stuck, rollout };
  const [first] = made;
  const hasOwnClaims = isController(subject) && subject.claimTemplates.length > 0;
  if (!first || (!hasOwnClaims && new Analysis(candidate).feasible.length > 0))
    return { ...candidate, rollout };
  const own = hasOwnClaims ? unbound(first) : pod;
  return { ...candidate, rollout, pod: own, view: rollout.view.with({ removePods: made }) };
}
