import { memoize } from '../../../base/memoize.ts';
import { shared, type Question } from '../../../base/question.ts';
import type { Blocker, Judgement } from '../../../kubernetes/scheduler/index.ts';
import type { Node } from '../../../model/records.ts';
import {
  CORDON_TAINT,
  isBeingDeleted,
  isControlPlaneNode,
  isTransient,
} from '../../../providers/catalogue/index.ts';
import type { Analysis } from '../../../placement/analysis.ts';
import type { PodFacts } from '../facts.ts';
import { hasSuspect, nearMissFor } from '../../../placement/near-misses.ts';
import { rankedGroups, type RankedGroup } from '../../../placement/nearness.ts';
import { nodeClassesOf } from '../../../placement/node-classes.ts';
import { isDaemonTemplate } from '../subject.ts';
import { reasonsOf } from '../../../placement/survey.ts';

/** An uncordon takes its taint along. */
export function withoutCordonTaint(blockers: readonly Blocker[], node: Node): readonly Blocker[] {
  if (!node.unschedulable) return blockers;
  return blockers.filter((each) => !(each.type === 'taint' && each.taint.key === CORDON_TAINT.key));
}

/** How many changes it takes to clear these blockers. Two taints are one change, and so are cpu and memory. */
export function sizeOf(blockers: readonly Blocker[]): number {
  return blockers.filter(({ type }, at) => blockers.findIndex((each) => each.type === type) === at).length;
}

/** A pod that already has somewhere to go is helped only where it misses nodes that it was meant for. */
export function* missedGroups({ candidate, analysis }: PodFacts): Question<readonly RankedGroup[]> {
  const { view, pod } = candidate;
  const isDaemon = isDaemonTemplate(candidate);
  if (!isDaemon && !hasSuspect(view, pod.spec.tolerations)) return [];
  return (isDaemon ? yield* analysis.groups() : analysis.nearest).filter((group) => {
    const taints = reasonsOf(group, 'taint');
    const isSlip = taints.every(([{ taint }]) => nearMissFor(view, pod.spec.tolerations, taint));
    return taints.length === group.blockers.length && (isDaemon || isSlip);
  });
}

function* oneChangeAway(judgement: Judgement): Question<readonly RankedGroup[]> {
  const samples = nodeClassesOf(judgement).flatMap(({ nodes, blockers }): readonly Node[] => {
    const size = sizeOf(withoutCordonTaint(blockers, nodes[0]));
    if (size !== 1) return size === 0 ? nodes : [];
    // A start-up taint is cleared from many nodes at once.
    if (blockers.some((each) => each.type === 'taint' && isTransient(judgement.view, each.taint)))
      return nodes;
    const isClear = (node: Node): boolean =>
      judgement.blockers(node).length === blockers.length && !isBeingDeleted(node);
    let lastResort: Node | undefined;
    for (const node of nodes) {
      if (!isClear(node)) continue;
      if (!isControlPlaneNode(node)) return [node];
      lastResort ??= node;
    }
    return lastResort ? [lastResort] : [];
  });
  yield;
  return yield* rankedGroups(judgement, samples);
}

const sharedOpenings = memoize((judgement: Judgement) => shared(oneChangeAway(judgement)));

/** Every group that one change might open, though of a pool that is ruled out as a whole it may hold one node only. */
export function groupsOneChangeAway({ sample }: Analysis): Question<readonly RankedGroup[]> {
  return sharedOpenings(sample)();
}
