import { coverageGap } from '../../cluster/coverage.ts';
import { compares, isComparisonGateOn } from '../../kubernetes/admission/comparison-gate.ts';
import { isNewerThanKnown, NEWEST_RELEASE } from '../../kubernetes/releases.ts';
import { describeGap } from '../../wording/describe-gap.ts';
import { otherScheduler } from './diagnosis/held.ts';
import { schedulingGroupOf } from './diagnosis/unmodelled.ts';
import type { PodFacts } from './facts.ts';

/** What could not be judged, and why. None of it rules out a node. */
export function notCheckedOf({ view, candidate: { pod, admitted }, analysis }: PodFacts): string[] {
  const scheduler = otherScheduler(pod);
  const gap = coverageGap(view.coverage('Node'));
  const group = schedulingGroupOf(pod);
  return [
    ...(view.nodes.length === 0
      ? [`Every scheduling rule: no nodes are known${gap ? ` (${gap})` : ''}.`]
      : []),
    ...(scheduler === undefined
      ? []
      : [`The scheduler ${scheduler}: it may have other rules than the default ones that were used.`]),
    ...(admitted && pod.spec.tolerations.some(compares) && !view.memo(isComparisonGateOn)
      ? [
          'The operators Gt and Lt: the API refuses them unless the feature gate TaintTolerationComparisonOperators is on, and it is off by default.',
        ]
      : []),
    ...(admitted?.notChecked ?? []),
    ...(group === undefined
      ? []
      : [`The scheduling group ${group}: its pods may be placed all together or not at all.`]),
    ...(isNewerThanKnown(view)
      ? [
          `What is new in Kubernetes ${view.settings.version.number}: the rules of ${NEWEST_RELEASE} were used.`,
        ]
      : []),
    ...analysis.judgement.notChecked.map((each) => describeGap(view, each)),
  ];
}
