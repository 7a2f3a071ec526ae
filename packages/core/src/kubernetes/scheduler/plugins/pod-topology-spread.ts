import { memoize } from '../../../base/memoize.ts';
import { withLabelKeys } from '../../../cluster/projection/pod-defaults.ts';
import type { View } from '../../../cluster/view.ts';
import type { Node, Pod, PodSpec, SpreadConstraint } from '../../../model/records.ts';
import type { LabelSelector } from '../../../model/selector.ts';
import { matchesSelector, requirementsOf } from '../../../model/selectors/label-selector.ts';
import { selectionId, selectsNode } from '../../../model/selectors/node-selector.ts';
import { passesTaints } from '../../../model/taints/matching.ts';
import type { Blocker, SpreadCounts } from '../blocker.ts';
import type { Filter } from '../filter.ts';
import { boundPodsMatching } from '../matching-pods.ts';
import { unread } from '../unread.ts';

interface Scope {
  /** Whether a node's pods and its domain count. */
  readonly includes: (node: Node) => boolean;
  readonly domains: ReadonlySet<string>;
}

/** Many workloads have the same scope, and finding its domains means a pass over every node. */
const scopesOf = memoize((_nodes: readonly Node[]) => new Map<string, Scope>());

/** By default a tainted node still counts, so one that the pod cannot use can hold the minimum at zero. */
function policiesOf({ nodeTaintsPolicy, nodeAffinityPolicy }: SpreadConstraint): [boolean, boolean] {
  return [nodeTaintsPolicy === 'Honor', nodeAffinityPolicy !== 'Ignore'];
}

/** For each constraint, all that its scope depends on but the pod's pin. */
const scopeIds = memoize((spec: PodSpec): readonly string[] =>
  (spec.fields.topologySpreadConstraints ?? []).map((constraint) => {
    const [honoursTaints, honoursAffinity] = policiesOf(constraint);
    return JSON.stringify([
      constraint.topologyKey,
      hardSpreadKeys(spec),
      honoursAffinity && selectionId(spec),
      honoursTaints && spec.tolerations,
    ]);
  }),
);

function scopeOf(nodes: readonly Node[], pod: Pod, constraint: SpreadConstraint, index: number): Scope {
  const { spec, pinnedTo } = pod;
  const { topologyKey = '' } = constraint;
  const [honoursTaints, honoursAffinity] = policiesOf(constraint);
  const id = `${scopeIds(spec)[index]}${honoursAffinity ? (pinnedTo ?? '') : ''}`;
  const known = scopesOf(nodes).get(id);
  if (known) return known;
  const keys = hardSpreadKeys(spec);
  const includes = (node: Node): boolean =>
    keys.every((key) => node.labels[key] !== undefined) &&
    (!honoursAffinity || selectsNode({ spec, pinnedTo }, node)) &&
    (!honoursTaints || passesTaints(spec.tolerations, node.taints));
  const scope = {
    includes,
    domains: new Set(nodes.filter(includes).map((node) => node.labels[topologyKey] ?? '')),
  };
  scopesOf(nodes).set(id, scope);
  return scope;
}

function countPods(
  view: View,
  namespace: string,
  selector: LabelSelector | undefined,
  key: string,
  scope: Scope,
): Map<string, number> {
  const counts = new Map<string, number>();
  if (!selector) return counts;
  // An empty selector counts no placed pod. The scheduler adds nominated ones by another path, which counts them.
  const isEmpty = requirementsOf(selector).length === 0;
  for (const others of boundPodsMatching(view, namespace, selector)) {
    for (const other of others) {
      const isCounted =
        other.deleting === undefined && (!isEmpty || other.nominatedNodeName === other.nodeName);
      const node = isCounted ? view.node(other.nodeName ?? '') : undefined;
      const domain = node && scope.includes(node) ? node.labels[key] : undefined;
      if (domain !== undefined) counts.set(domain, (counts.get(domain) ?? 0) + 1);
    }
  }
  return counts;
}

function prepareConstraint(
  view: View,
  pod: Pod,
  constraint: SpreadConstraint,
  index: number,
): (node: Node) => Blocker | undefined {
  const { topologyKey = '', maxSkew = 1, minDomains = 1 } = constraint;
  const unlabelled: Blocker = { type: 'spread-label', index, topologyKey };
  const selector = withLabelKeys(constraint.labelSelector, pod.labels, constraint);
  const scope = scopeOf(view.nodes, pod, constraint, index);
  const { domains } = scope;
  const counts = view.isComplete('Pod', pod.namespace)
    ? countPods(view, pod.namespace, selector, topologyKey, scope)
    : new Map<string, number>();
  const minimum = domains.size < minDomains || counts.size < domains.size ? 0 : Math.min(...counts.values());
  const spread: SpreadCounts = { index, constraint, domains, counts, minimum };
  const most = minimum + maxSkew - Number(matchesSelector(selector, pod.labels));
  const overfull = new Map<string, Blocker>();
  for (const [domain, count] of counts)
    if (count > most) overfull.set(domain, { type: 'spread-skew', spread, domain, count });
  return (node) => {
    const domain = node.labels[topologyKey];
    return domain === undefined ? unlabelled : overfull.get(domain);
  };
}

function isHard(constraint: SpreadConstraint): boolean {
  return constraint.whenUnsatisfiable === 'DoNotSchedule';
}

/** The topology keys of the constraints that can keep the pod off a node. */
export const hardSpreadKeys = memoize(({ fields }: PodSpec): readonly string[] =>
  (fields.topologySpreadConstraints ?? []).filter(isHard).map(({ topologyKey = '' }) => topologyKey),
);

export const podTopologySpread: Filter = {
  name: 'PodTopologySpread',
  prepare(pod, view) {
    const constraints = pod.spec.fields.topologySpreadConstraints;
    if (!constraints?.some(isHard)) return {};
    const tests = constraints.flatMap((each, index) =>
      isHard(each) ? [prepareConstraint(view, pod, each, index)] : [],
    );
    return {
      test(node) {
        let blockers: Blocker[] | undefined;
        for (const test of tests) {
          const blocker = test(node);
          if (blocker) (blockers ??= []).push(blocker);
        }
        return blockers;
      },
      notChecked: view.isComplete('Pod', pod.namespace) ? [] : [unread(view, 'Pod', 'Topology spread')],
    };
  },
};
