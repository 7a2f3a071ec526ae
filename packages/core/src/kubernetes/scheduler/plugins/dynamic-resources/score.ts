import { resultsOf } from '../../../../model/devices.ts';
import type { View } from '../../../../cluster/view.ts';
import type { Pod } from '../../../../model/records.ts';
import { releaseOf } from '../../../releases.ts';
import { shareScorer, type Scorer } from '../../plugin.ts';
import { outcomesOf } from './outcomes.ts';
import { alternativesOf, claimsOf, extendedClaims, type PodClaim } from './pod-claims.ts';

const MOST_ALTERNATIVES = 8;

/** A request with `firstAvailable` earns 8 points where it gets its first choice, and one less for each later one. */
function pointsOf({ spec }: PodClaim, chosen: readonly (string | undefined)[]): number {
  return alternativesOf(spec).reduce((sum, alternatives) => {
    const index = alternatives.findIndex(({ path }) => path.includes('/') && chosen.includes(path));
    return index < 0 ? sum : sum + MOST_ALTERNATIVES - index;
  }, 0);
}

export function prepareScore(pod: Pod, view: View): Scorer | undefined {
  if (!pod.spec.fields.resourceClaims || !releaseOf(view).scoresDeviceAlternatives) return undefined;
  const { claims } = claimsOf(view, pod);
  if (!claims.some(({ spec }) => spec.devices?.requests?.some((each) => each.firstAvailable)))
    return undefined;
  let settled = 0;
  const open: PodClaim[] = [];
  for (const claim of claims) {
    if (!claim.stored?.status?.allocation) open.push(claim);
    else
      settled += pointsOf(
        claim,
        resultsOf(claim.stored).map(({ request }) => request),
      );
  }
  const outcomeOn = outcomesOf(view, [...open, ...extendedClaims(view, pod)]);
  return shareScorer(view, (node) => {
    const { allocation } = outcomeOn(node);
    const picks = allocation.type === 'allocated' ? allocation.picks : [];
    return open.reduce(
      (sum, claim, at) => sum + pointsOf(claim, picks[at]?.map(({ path }) => path) ?? []),
      settled,
    );
  });
}
