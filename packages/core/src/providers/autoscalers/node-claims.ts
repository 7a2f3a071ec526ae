import { compareText } from '../../base/compare.ts';
import { memoize } from '../../base/memoize.ts';
import { formatSeconds } from '../../base/text/phrases.ts';
import type { View } from '../../cluster/view.ts';
import type { Plain } from '../../model/records.ts';
import { NODE_POOL_LABEL } from '../catalogue/index.ts';

export type NodeClaim = Plain<'NodeClaim'>;
type Condition = NonNullable<NonNullable<NodeClaim['status']>['conditions']>[number];

/** Karpenter gives up on a claim that has not registered by then. */
export const LAUNCH_MILLISECONDS = 15 * 60_000;

/** `detail` is a clause. A claim that is `stuck` has a node, which Karpenter counts as room although it has none. */
export type ClaimState =
  { readonly type: 'starting' | 'over' } | { readonly type: 'failed' | 'stuck'; readonly detail: string };

function conditionOf({ status }: NodeClaim, type: string): Condition | undefined {
  return status?.conditions?.find((each) => each.type === type);
}

function isOver(claim: NodeClaim): boolean {
  return claim.deleting !== undefined || conditionOf(claim, 'Initialized')?.status === 'True';
}

export function stateOf(view: View, claim: NodeClaim): ClaimState {
  if (isOver(claim)) return { type: 'over' };
  const { status, reason, message } = conditionOf(claim, 'Launched') ?? {};
  // A launch that fails is tried again, and stays Unknown with the cloud's error.
  if (status === 'False' || (status === 'Unknown' && reason && reason !== 'AwaitingReconciliation'))
    return { type: 'failed', detail: `the launch of NodeClaim ${claim.name} failed: ${message ?? reason}` };
  const age = view.now - (claim.created ?? view.now);
  if (age <= LAUNCH_MILLISECONDS) return { type: 'starting' };
  if (conditionOf(claim, 'Registered')?.status !== 'True') return { type: 'over' };
  const why = conditionOf(claim, 'Initialized')?.message;
  const lead = `the node of NodeClaim ${claim.name} is not initialised after ${formatSeconds(age / 1000)}`;
  return {
    type: 'stuck',
    detail: `${lead}${why ? ` (${why})` : ''}, and Karpenter starts no other in its place`,
  };
}

const newestFirst = memoize((claims: ReadonlyMap<string, NodeClaim>): readonly NodeClaim[] =>
  [...claims.values()].toSorted((a, b) => (b.created ?? 0) - (a.created ?? 0) || compareText(a.name, b.name)),
);

const unfinishedAmong = memoize((claims: readonly NodeClaim[]) => claims.filter((claim) => !isOver(claim)));

/** The claims whose nodes are not in use yet, newest first. */
export function unfinishedClaims(view: View): readonly NodeClaim[] {
  return unfinishedAmong(newestFirst(view.all('NodeClaim')));
}

const lastTried = memoize((claims: readonly NodeClaim[]): ReadonlyMap<string | undefined, NodeClaim> => {
  const isTried = (claim: NodeClaim): boolean =>
    conditionOf(claim, 'Launched')?.reason !== 'AwaitingReconciliation';
  return new Map(
    claims
      .filter(isTried)
      .map((claim) => [claim.labels[NODE_POOL_LABEL], claim] as const)
      .toReversed(),
  );
});

/** Why the pool's latest launch failed, if it did. */
export function launchFailureOf(view: View, pool: string): string | undefined {
  const claim = lastTried(newestFirst(view.all('NodeClaim'))).get(pool);
  const state = claim && stateOf(view, claim);
  return state?.type === 'failed' ? state.detail : undefined;
}
