import { compareText } from '../../base/compare.ts';
import { memoize } from '../../base/memoize.ts';
import type { View } from '../../cluster/view.ts';
import {
  formatAmount,
  parseAmount,
  parseResources,
  toQuantity,
  type Resources,
} from '../../model/quantity.ts';
import type { Node, Plain, Pod } from '../../model/records.ts';
import type { Labels } from '../../model/selector.ts';
import { requirementsOf } from '../../model/selectors/label-selector.ts';
import { NODE_POOL_LABEL } from '../catalogue/index.ts';
import { cloudOf } from './clouds.ts';
import { launchFailureOf, unfinishedClaims, type NodeClaim } from './node-claims.ts';
import { match, type Match } from './pool-requirements.ts';
import { sizingOf } from './pool-size.ts';
import { capacityFrom, shortfall } from './sizes.ts';
import type { PoolVerdict } from './verdict.ts';

type NodePool = Plain<'NodePool'>;

export const ALLOW_LARGER = "Allow larger instance types in the NodePool, or lower the pod's requests.";

/** Start-up taints do not count: Karpenter expects something else to remove them. */
function matchSpec(view: View, pod: Pod, spec: NodeClaim['spec'], own: Labels): Match {
  const { labels, isWellKnown } = cloudOf(spec?.nodeClassRef);
  const requirements = [
    ...requirementsOf({ matchLabels: { ...labels, ...own } }),
    ...(spec?.requirements ?? []),
  ];
  return match(view, pod, spec?.taints ?? [], { requirements, isWellKnown });
}

interface Limit {
  readonly resource: string;
  readonly limit: number;
  readonly used: number;
}

function capacityOf(nodes: readonly Node[], pool: string, resource: string): number {
  const amountOf = ({ allocatable = {} }: Node): number =>
    resource === 'nodes' ? 1 : (capacityFrom(allocatable)[resource] ?? 0);
  return nodes
    .filter(({ labels }) => labels[NODE_POOL_LABEL] === pool)
    .reduce((sum, node) => sum + amountOf(node), 0);
}

/** A manifest has no status, so there the pool's nodes are added up. */
function limitsOf(view: View, { name, spec, status }: NodePool): Limit[] {
  return Object.entries(spec?.limits ?? {}).map(([resource, quantity]) => {
    const counted = status?.resources?.[resource];
    const used =
      counted === undefined ? capacityOf(view.nodes, name, resource) : parseAmount(resource, counted);
    return { resource, limit: parseAmount(resource, quantity), used };
  });
}

/** The NodePools once these nodes of the view no longer count against their limits. */
export function poolsWithout(view: View, lost: readonly Node[]): NodePool[] {
  return [...view.all('NodePool').values()].map((pool) => {
    const resources = limitsOf(view, pool).map(({ resource, used }) => {
      const rest = Math.max(0, used - capacityOf(lost, pool.name, resource));
      return [resource, toQuantity(resource, rest)] as const;
    });
    return { ...pool, status: { ...pool.status, resources: Object.fromEntries(resources) } };
  });
}

function poolLimits(view: View): (pool: NodePool) => readonly Limit[] {
  return memoize((pool: NodePool) => limitsOf(view, pool));
}

/** Any new node uses some of these, whatever the pod requests. */
const ALWAYS_USED = new Set(['cpu', 'memory', 'nodes']);

function limitsPassed(limits: readonly Limit[], amounts: Resources, whose: string): string[] {
  return limits.flatMap(({ resource, limit, used }) => {
    const amount = amounts[resource] ?? 0;
    if (used + Math.max(amount, ALWAYS_USED.has(resource) ? 1 : 0) <= limit) return [];
    const more = amount > 0 ? `, and ${whose} ${formatAmount(resource, amount)}` : '';
    return `it uses ${formatAmount(resource, used)} of its limit of ${formatAmount(resource, limit)} ${resource}${more}`;
  });
}

function outOfService({ deleting, spec, status }: NodePool, pod: Pod): string[] {
  if (deleting !== undefined) return ['it is being deleted'];
  if (spec?.replicas !== undefined)
    return ['it is static: it keeps its replicas, and makes no node for a pod'];
  const ready = status?.conditions?.find(({ type }) => type === 'Ready');
  if (ready && ready.status !== 'True')
    return [`it is not ready (${ready.message ?? ready.reason ?? 'no reason given'})`];
  return pod.spec.fields.resourceClaims
    ? ['by default, Karpenter makes no node for a pod with device claims']
    : [];
}

export function judgeNodePool(view: View, pod: Pod, pool: NodePool): PoolVerdict {
  const { name } = pool;
  const verdict = (status: PoolVerdict['status'], reasons: readonly string[]): PoolVerdict => ({
    by: 'Karpenter',
    title: `NodePool ${name}`,
    name,
    status,
    reasons,
  });
  const { metadata, spec } = pool.spec?.template ?? {};
  const { ways, conflicts } = matchSpec(view, pod, spec, { ...metadata?.labels, [NODE_POOL_LABEL]: name });
  const reasons = [...outOfService(pool, pod), ...conflicts];
  if (reasons.length > 0) return { ...verdict('no-pool-matches', reasons), isElsewhere: ways.length === 0 };

  const sizings = ways.map((way) => sizingOf(view, pod, pool, way));
  const sizing =
    sizings.find(({ type }) => type === 'fits') ??
    sizings.find(({ type }) => type === 'unknown') ??
    sizings[0];
  if (!sizing || sizing.type === 'too-small')
    return { ...verdict('no-pool-matches', sizing ? [sizing.reason] : []), remedy: ALLOW_LARGER };
  const limits = view.memo(poolLimits)(pool);
  const passed = limitsPassed(limits, pod.spec.requests, 'the pod requests');
  if (passed.length > 0) return verdict('at-limit', passed);
  const failure = launchFailureOf(view, name);
  if (failure) return verdict('launch-failed', [failure]);
  if (sizing.type !== 'fits') return verdict('unknown', [sizing.reason]);

  const passedBy = (capacity: Resources): string[] =>
    limitsPassed(limits, capacity, 'a node for the pod has');
  const [nearest = []] = sizing.smallest.map(passedBy).toSorted((a, b) => a.length - b.length);
  if (nearest.length > 0) return verdict('at-limit', nearest);
  const size = sizing.sizes.find(({ capacity }) => passedBy(capacity).length === 0) ?? sizing.sizes[0];
  return {
    ...verdict('possible', []),
    supply: () => ({
      left: Object.fromEntries(limits.map(({ resource, limit, used }) => [resource, limit - used])),
      canShrink: !sizing.isListed,
      models: size ? sizing.modelsOf(size) : [],
    }),
  };
}

/** In the order that Karpenter tries them. */
export const poolsInOrder = memoize((pools: ReadonlyMap<string, NodePool>): readonly NodePool[] =>
  [...pools.values()].toSorted(
    (a, b) => (b.spec?.weight ?? 0) - (a.spec?.weight ?? 0) || compareText(b.name, a.name),
  ),
);

/** The claims not yet in use whose nodes would take the pod. */
export function claimsFor(view: View, pod: Pod): NodeClaim[] {
  if (pod.spec.fields.resourceClaims) return [];
  return unfinishedClaims(view).filter(
    ({ spec, labels, status }) =>
      !(status?.allocatable && shortfall(pod, {}, parseResources(status.allocatable))) &&
      matchSpec(view, pod, spec, labels).conflicts.length === 0,
  );
}
