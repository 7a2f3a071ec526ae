import type { Blocker } from '../../../kubernetes/scheduler/index.ts';
import { categoryOf, isBeingDeleted, isControlPlaneNode } from '../../../providers/catalogue/index.ts';
import { choosesSystem, isWindows } from '../../../providers/platforms/windows.ts';
import type { RankedGroup } from '../../../placement/nearness.ts';
import { reasonsOf } from '../../../placement/survey.ts';
import { correctAffinity } from './correct-affinity.ts';
import { correctSelector } from './correct-selector.ts';
import { honourTaints } from './honour-taints.ts';
import { lowerRequests } from './lower-requests.ts';
import { sizeOf, withoutCordonTaint } from './openings.ts';
import { RANK, type Obstacle, type Remedy } from './remedy.ts';
import { removeTaint } from './remove-taint.ts';
import { tolerate } from './tolerate.ts';
import { uncordon } from './uncordon.ts';

/** Remedies that together should clear every blocker of some node. It is a fix only once it has been checked. */
export interface Proposal {
  readonly remedies: readonly Remedy[];
  /** How many changes it makes. */
  readonly size: number;
  readonly rank: number;
  readonly isControlPlane: boolean;
}

type Way = readonly (Remedy | undefined)[];

/** The ways to clear one blocker, in a fixed order for its type. */
function waysFor(obstacle: Obstacle, blocker: Blocker): readonly Way[] {
  if (blocker.type === 'cordoned') return [[uncordon(obstacle)]];
  if (blocker.type === 'taint')
    return [[tolerate(obstacle, blocker.taint)], [removeTaint(obstacle, blocker.taint)]];
  if (blocker.type === 'node-selector') return [[correctSelector(obstacle, blocker.key, blocker.wanted)]];
  if (blocker.type === 'node-affinity' && blocker.unmet.length > 0)
    return [blocker.unmet.map((requirement) => correctAffinity(obstacle, blocker.term, requirement))];
  if (blocker.type === 'resource') return [[lowerRequests(obstacle, blocker.resource, blocker.free)]];
  return blocker.type === 'spread-skew' ? [[honourTaints(blocker.spread)]] : [];
}

function isWhole(way: Way): way is readonly Remedy[] {
  return way.every((remedy) => remedy !== undefined);
}

/** The node that is least short of anything. One that is being deleted is not room. */
function mostPromising(group: RankedGroup): number {
  const shortages = reasonsOf(group, 'resource');
  let [best, bestShare] = [-1, -Infinity];
  for (const [index, node] of group.nodes.entries()) {
    let share = 1;
    for (const all of shortages) share = Math.min(share, (all[index]?.free ?? 0) / all[0].requested);
    if (share > bestShare && !isBeingDeleted(node)) [best, bestShare] = [index, share];
  }
  return best;
}

/** At most two for a group: one that changes the pod wherever it can, and one that changes the node. */
export function proposalsFor(setting: Omit<Obstacle, 'node'>, isMeant: boolean): Proposal[] {
  const { view, group } = setting;
  const index = mostPromising(group);
  const node = group.nodes[index];
  // A Linux pod would be placed on a Windows node, and then not start.
  if (!node || (isWindows(node) && !choosesSystem(setting.pod) && !view.nodes.every(isWindows))) return [];
  const blockers = withoutCordonTaint(
    group.blockers.flatMap((all) => all[index] ?? []),
    node,
  );
  const obstacle = { node, ...setting };
  const choices = blockers.map((blocker) => waysFor(obstacle, blocker).filter(isWhole));
  if (choices.length === 0 || choices.some((ways) => ways.length === 0)) return [];
  const isControlPlane =
    isControlPlaneNode(node) &&
    (group.nodes.every(isControlPlaneNode) ||
      blockers.some(
        (each) => each.type === 'taint' && categoryOf(view, each.taint, node) === 'control-plane',
      ));
  const penalty = (isMeant ? 0 : RANK.elsewhere) + (isControlPlane ? RANK.controlPlane : 0);
  const size = sizeOf(blockers);
  return (choices.some((ways) => ways.length > 1) ? [0, -1] : [0]).map((pick) => {
    const remedies = choices.flatMap((ways) => ways.at(pick) ?? []);
    return { remedies, size, isControlPlane, rank: remedies.reduce((sum, { rank }) => sum + rank, penalty) };
  });
}
