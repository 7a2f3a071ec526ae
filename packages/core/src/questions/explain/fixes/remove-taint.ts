import type { Node } from '../../../model/records.ts';
import type { Taint } from '../../../model/taint.ts';
import { formatTaint } from '../../../model/taints/identity.ts';
import { isEffect } from '../../../model/taints/validation.ts';
import {
  agentState,
  describeTaint,
  isBeingDeleted,
  isSystemTaint,
  isTransient,
} from '../../../providers/catalogue/index.ts';
import { durabilityOf } from '../../../providers/pools/index.ts';
import { nodeNames, sentence } from '../../../wording/names.ts';
import { RANK, type Obstacle, type Remedy } from './remedy.ts';

/** Enough to bring a small cluster back at once, and few enough to read. */
const MOST_NODES = 20;

function removal(nodes: readonly Node[], taint: Taint): Pick<Remedy, 'summary' | 'nodeChanges'> {
  const { key, effect } = taint;
  return {
    summary: `remove the taint ${formatTaint(taint)} from ${nodeNames(nodes)}`,
    nodeChanges: { nodes, changes: [{ type: 'remove', key, effect: isEffect(effect) ? effect : undefined }] },
  };
}

/** A start-up taint may go by hand only where its agent is Ready, or is certainly not installed. */
function clearStartupTaint({ view, group, node }: Obstacle, taint: Taint): Remedy | undefined {
  const agent = agentState(view, node, taint);
  if (!agent?.removable) return undefined;
  const isAlike = (other: Node): boolean =>
    !isBeingDeleted(other) && agentState(view, other, taint)?.state === agent.state;
  const others = group.nodes.filter((other) => other !== node && isAlike(other)).slice(0, MOST_NODES - 1);
  const proviso =
    agent.state === 'absent'
      ? 'so nothing is left to clear the taint; remove it only if the nodes work without that agent, as with another network plugin'
      : 'so the taint has outlived its purpose';
  return {
    ...removal(
      group.nodes.filter((each) => each === node || others.includes(each)),
      taint,
    ),
    rank: RANK.clearStartupTaint,
    costs: [sentence(`${agent.detail}, ${proviso}`)],
  };
}

/** One node is enough for one pod, and leaves the rest of a pool reserved. */
export function removeTaint(obstacle: Obstacle, taint: Taint): Remedy | undefined {
  const { view, node } = obstacle;
  const durability = durabilityOf(view, node, 'remove', taint);
  if (isSystemTaint(taint) || durability.reverted) return undefined;
  if (isTransient(view, taint, node)) return clearStartupTaint(obstacle, taint);
  const isControlPlane = describeTaint(view, taint, node)?.category === 'control-plane';
  const opened = `This opens ${isControlPlane ? 'the control plane node ' : ''}${node.name} to every other pod that the taint kept out.`;
  return {
    rank: RANK.removeTaint,
    opensPool: true,
    costs: durability.nextNode === 'returns' ? [opened, durability.detail] : [opened],
    ...removal([node], taint),
  };
}
