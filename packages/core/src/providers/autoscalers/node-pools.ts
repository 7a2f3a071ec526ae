import { compareText } from '../../base/compare.ts';
import { memoize } from '../../base/memoize.ts';
import type { View } from '../../cluster/view.ts';
import { formatAmount, parseAmount } from '../../model/quantity.ts';
import type { Plain, Pod } from '../../model/records.ts';
import type { Labels, Requirement } from '../../model/selector.ts';
import { requirementsOf } from '../../model/selectors/label-selector.ts';
import { formatTaint } from '../../model/taints/identity.ts';
import { blockingTaints } from '../../model/taints/matching.ts';
import { NODE_POOL_LABEL } from '../catalogue/index.ts';
import { labelConflicts } from './pool-requirements.ts';

type NodePool = Plain<'NodePool'>;
type NodeClaim = Plain<'NodeClaim'>;

/** Whether one Karpenter NodePool would make a node for a pod. Instance sizes are not checked. */
export interface PoolVerdict {
  readonly name: string;
  readonly status: 'possible' | 'at-limit' | 'no-match';
  /** Clauses about the pool. Empty when it is `possible`. */
  readonly reasons: readonly string[];
}

/** Start-up taints do not count: Karpenter expects something else to remove them. */
function mismatches(view: View, pod: Pod, spec: NodeClaim['spec'], labels: Labels): string[] {
  const offers: Requirement[] = [...requirementsOf({ matchLabels: labels }), ...(spec?.requirements ?? [])];
  return [
    ...blockingTaints(pod.spec.tolerations, spec?.taints ?? []).map(
      (taint) => `its taint ${formatTaint(taint)} is not tolerated`,
    ),
    ...labelConflicts(view, pod, offers),
  ];
}

/** Any new node uses some of these, whatever the pod requests. */
const ALWAYS_USED = new Set(['cpu', 'memory', 'nodes']);

function limitsReached({ spec, status }: NodePool, pod: Pod): string[] {
  return Object.entries(spec?.limits ?? {}).flatMap(([resource, quantity]) => {
    const [limit, used] = [
      parseAmount(resource, quantity),
      parseAmount(resource, status?.resources?.[resource]),
    ];
    const requested = pod.spec.requests[resource] ?? 0;
    if (used + Math.max(requested, ALWAYS_USED.has(resource) ? 1 : 0) <= limit) return [];
    const more = requested > 0 ? `, and the pod requests ${formatAmount(resource, requested)}` : '';
    return [
      `it uses ${formatAmount(resource, used)} of its limit of ${formatAmount(resource, limit)} ${resource}${more}`,
    ];
  });
}

function outOfService({ deleting, status }: NodePool): string[] {
  if (deleting !== undefined) return ['it is being deleted'];
  const ready = status?.conditions?.find(({ type }) => type === 'Ready');
  return ready?.status === 'False'
    ? [`it is not ready (${ready.message ?? ready.reason ?? 'no reason given'})`]
    : [];
}

export function judgeNodePool(view: View, pod: Pod, pool: NodePool): PoolVerdict {
  const { name } = pool;
  const { metadata, spec } = pool.spec?.template ?? {};
  const labels = { ...metadata?.labels, [NODE_POOL_LABEL]: name };
  const reasons = [...outOfService(pool), ...mismatches(view, pod, spec, labels)];
  if (reasons.length > 0) return { name, status: 'no-match', reasons };
  const limits = limitsReached(pool, pod);
  return { name, status: limits.length > 0 ? 'at-limit' : 'possible', reasons: limits };
}

/** In the order that Karpenter tries them. */
export const poolsInOrder = memoize((pools: ReadonlyMap<string, NodePool>): readonly NodePool[] =>
  [...pools.values()].toSorted(
    (a, b) => (b.spec?.weight ?? 0) - (a.spec?.weight ?? 0) || compareText(a.name, b.name),
  ),
);

/** A claim whose node is not in use yet. */
export function isLaunching({ deleting, status }: NodeClaim): boolean {
  const has = (type: string, value: string): boolean =>
    status?.conditions?.some((each) => each.type === type && each.status === value) ?? false;
  return deleting === undefined && !has('Initialized', 'True') && !has('Launched', 'False');
}

const launchingClaims = memoize((claims: ReadonlyMap<string, NodeClaim>): readonly NodeClaim[] =>
  [...claims.values()].filter(isLaunching).toSorted((a, b) => compareText(a.name, b.name)),
);

/** Karpenter gives up on a claim that has not registered by then. One that is older is stuck, not coming. */
export const LAUNCH_MILLISECONDS = 15 * 60_000;

/** A recent claim whose node would take the pod. */
export function claimFor(view: View, pod: Pod): NodeClaim | undefined {
  return launchingClaims(view.all('NodeClaim')).find(({ created = view.now, spec, labels, status }) => {
    const size = status?.allocatable;
    const isTooSmall =
      size &&
      Object.entries(pod.spec.requests).some(([name, amount]) => amount > parseAmount(name, size[name]));
    return (
      view.now - created <= LAUNCH_MILLISECONDS &&
      !isTooSmall &&
      mismatches(view, pod, spec, labels).length === 0
    );
  });
}
