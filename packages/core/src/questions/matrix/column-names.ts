import { groupsOf } from '../../base/grouping.ts';
import { memoize } from '../../base/memoize.ts';
import type { View } from '../../cluster/view.ts';
import type { Node } from '../../model/records.ts';
import { poolOf } from '../../providers/pools/pools.ts';
import { lastingTaintsOf } from './node-facts.ts';

const ROLE = 'node-role.kubernetes.io/';
/** A key whose value alone names the nodes. */
const NAMING_KEY = /pool|group|role|dedicated|purpose|workload|team|tier/i;
/** These tell where a node is, not what it is for. */
const PLACE_KEY = /(hostname|zone|region)$/;

const labelCounts = memoize((nodes: readonly Node[]): ReadonlyMap<string, number> => {
  const counts = new Map<string, number>();
  for (const { labels } of nodes) {
    for (const [key, value] of Object.entries(labels)) {
      if (!PLACE_KEY.test(key)) counts.set(`${key}=${value}`, (counts.get(`${key}=${value}`) ?? 0) + 1);
    }
  }
  return counts;
});

function withoutDomain(key: string): string {
  return key.slice(key.lastIndexOf('/') + 1);
}

/** A label that all these nodes have: one that names them, or else one that no other node has. */
function sharedLabel(view: View, nodes: readonly Node[]): string | undefined {
  const counts = labelCounts(view.nodes);
  const shared = Object.entries(nodes[0]?.labels ?? {})
    .filter(([key, value]) => !PLACE_KEY.test(key) && nodes.every(({ labels }) => labels[key] === value))
    .map(([key, value]) => ({ key, value, holders: counts.get(`${key}=${value}`) ?? 0 }))
    .toSorted((a, b) => a.holders - b.holders);
  // A label that most of its holders have outside these nodes, such as the role "worker", names something else.
  const naming = shared.find(({ key, holders }) => NAMING_KEY.test(key) && holders < 2 * nodes.length);
  if (naming) {
    const isFlag = naming.key.startsWith(ROLE) || naming.value === '' || naming.value === 'true';
    return isFlag ? withoutDomain(naming.key) : naming.value;
  }
  const own = shared.find(({ holders }) => holders === nodes.length && holders < view.nodes.length);
  return own && withoutDomain(own.key) + (own.value ? `=${own.value}` : '');
}

/** What people call these nodes: their pool, the label that they share, or else their taint. */
export function nameOfNodes(view: View, nodes: readonly Node[]): string {
  const [first] = nodes;
  if (!first) return '';
  const pools = groupsOf(nodes, (node) => poolOf(view, node));
  const pool = pools.length === 1 ? poolOf(view, first) : undefined;
  if (nodes.length === 1 && pool?.nodes.length !== 1) return first.name;
  const [taint] = lastingTaintsOf(view, first);
  const byTaint = taint && (taint.value && taint.value !== 'true' ? taint.value : withoutDomain(taint.key));
  return pool?.name ?? sharedLabel(view, nodes) ?? byTaint ?? 'unreserved';
}
