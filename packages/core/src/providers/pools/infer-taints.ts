import { compareText } from '../../base/compare.ts';
import type { View } from '../../cluster/view.ts';
import type { Node } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { bareTaint, formatTaint, taintId } from '../../model/taints/identity.ts';
import { describeTaint, isBeingDeleted, isTransient } from '../catalogue/index.ts';
import { taintsFromMachine } from './cluster-api/machines.ts';
import type { Pool, PoolTaint } from './pool.ts';

/** A node that is going, or that its owner has not finished with, says nothing of its pool. */
export function isSettled(view: View, node: Node): boolean {
  return (
    !isBeingDeleted(node) &&
    !node.taints.some((taint) => describeTaint(view, taint)?.agent?.scope === 'cluster')
  );
}

interface Tally {
  readonly taint: Taint;
  readonly example: Node;
  count: number;
}

function tally(nodes: readonly Node[]): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const node of nodes) {
    for (const taint of node.taints) {
      const text = formatTaint(taint);
      if (node.arrivals?.[text]?.isByHand) continue;
      const known = tallies.get(text);
      if (known) known.count++;
      else tallies.set(text, { taint, example: node, count: 1 });
    }
  }
  return [...tallies].toSorted(([a], [b]) => compareText(a, b)).map(([, each]) => each);
}

function inferred({ taint, example }: Tally): PoolTaint {
  const isAlways = taintsFromMachine(example)?.includes(taintId(taint));
  return { ...bareTaint(taint), ...(isAlways && { propagation: 'Always' }), inferred: true };
}

/**
 * The permanent taints that most of the nodes have, and the pool's start-up taints that any of them still has.
 * One that was seen arriving by hand did not come from the pool.
 */
export function inferTaints(view: View, nodes: readonly Node[]): Pick<Pool, 'taints' | 'startupTaints'> {
  const settled = nodes.filter((node) => isSettled(view, node));
  const voters = settled.length > 0 ? settled : nodes;
  const tallies = tally(voters);
  const isPoolStartup = ({ taint, example }: Tally): boolean => {
    const entry = describeTaint(view, taint, example);
    return entry?.category === 'start-up' && entry.agent?.scope !== 'cluster';
  };
  return {
    taints: tallies
      .filter(({ taint, example, count }) => count * 2 > voters.length && !isTransient(view, taint, example))
      .map(inferred),
    startupTaints: tallies.filter(isPoolStartup).map(inferred),
  };
}
