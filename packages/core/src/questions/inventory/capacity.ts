import type { View } from '../../cluster/view.ts';
import { isExtendedResource, type Resources } from '../../model/quantity.ts';
import type { Node } from '../../model/records.ts';
import type { Capacity } from '../../reports/schemas/pools.ts';

export function capacityOf(view: View, nodes: readonly Node[]): Capacity {
  const counts = new Map<Resources | undefined, number>();
  let pods = 0;
  for (const { name, allocatable } of nodes) {
    pods += view.podsOn(name).length;
    counts.set(allocatable, (counts.get(allocatable) ?? 0) + 1);
  }
  const allocatable: Record<string, number> = {};
  for (const [resources = {}, count] of counts) {
    for (const [name, amount] of Object.entries(resources)) {
      const isShown = name === 'cpu' || name === 'memory' || (isExtendedResource(name) && amount > 0);
      if (isShown) allocatable[name] = (allocatable[name] ?? 0) + amount * count;
    }
  }
  return { nodes: nodes.length, pods, allocatable };
}
