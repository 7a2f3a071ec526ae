import type { View } from '../../cluster/view.ts';
import { conditionOf, type Node } from '../../model/records.ts';

/** kube-controller-manager's defaults. */
const UNHEALTHY_SHARE = 0.55;
const LARGE_ZONE = 50;
const SECONDS_PER_NODE = 10;

interface Health {
  nodes: number;
  unready: number;
}

function zoneOf({ labels }: Node): string {
  const read = (name: string): string =>
    labels[`failure-domain.beta.kubernetes.io/${name}`] ?? labels[`topology.kubernetes.io/${name}`] ?? '';
  return `${read('region')}/${read('zone')}`;
}

function healthByZone(view: View): ReadonlyMap<string, Health> {
  const zones = new Map<string, Health>();
  for (const node of view.nodes) {
    if ('node.kubernetes.io/exclude-disruption' in node.labels) continue;
    const health = zones.get(zoneOf(node)) ?? { nodes: 0, unready: 0 };
    health.nodes++;
    if (conditionOf(node, 'Ready')?.status !== 'True') health.unready++;
    zones.set(zoneOf(node), health);
  }
  return zones;
}

/** Why the node controller holds back the NoExecute taint of a node that failed this long ago, if it does. */
export function rateLimitOn(view: View, node: Node, seconds: number | undefined): string | undefined {
  const zones = view.memo(healthByZone);
  const zone = zones.get(zoneOf(node));
  if (!zone) return undefined;
  if ([...zones.values()].every(({ nodes, unready }) => unready === nodes)) {
    return 'every node is unready, so it takes the fault for its own and evicts nothing';
  }
  const { nodes, unready } = zone;
  const share = `${unready} of the zone's ${nodes} nodes are unready`;
  // A zone that is wholly down, beside one that is not, is emptied at the usual rate.
  if (unready > 2 && unready < nodes && unready / nodes >= UNHEALTHY_SHARE) {
    return `${share}, so it ${nodes > LARGE_ZONE ? 'taints only one every 100 seconds' : 'has stopped tainting them'}`;
  }
  const isQueued = seconds !== undefined && seconds <= unready * SECONDS_PER_NODE;
  return isQueued ? `${share}, and it taints one every ${SECONDS_PER_NODE} seconds` : undefined;
}
