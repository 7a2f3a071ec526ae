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
import { sampleNodes } from '../../../placement/node-classes.ts';
import { isDaemonTemplate } from '../subject.ts';
import { reasonsOf } from '../../../placement/survey.ts';

/** An uncordon takes its taint along. */
export function withoutCordonTaint(blockers: readonly Blocker[], node: Node): readonly Blocker[] {
  if (!node.unschedulable) return blockers;
  return blockers.filter((each) => !(each.type === 'taint' && each.taint.key === CORDON_TAINT.key));
}

/** How many changes it takes to clear these blockers. Two taints are one change, and so are cpu and memory. */
export function sizeOf(blockers: readonly Blocker[]): number {
  const types: Blocker['type'][] = [];
  for (const { type } of blockers) if (!types.includes(type)) types.push(type);
  return types.length;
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

/** A node that nothing else blocks, and the control plane only as a last resort. */
function oneWithRoom(judgement: Judgement, nodes: readonly Node[]): readonly Node[] {
  let lastResort: Node | undefined;
  for (const node of nodes) {
    if (!judgement.hasRoom(node) || isBeingDeleted(node)) continue;
    if (!isControlPlaneNode(node)) return [node];
    lastResort ??= node;
  }
  return lastResort ? [lastResort] : [];
}

function* oneChangeAway(judgement: Judgement): Question<readonly RankedGroup[]> {
  const all = (nodes: readonly Node[]): readonly Node[] => nodes;
  const one = (nodes: readonly Node[]): readonly Node[] => oneWithRoom(judgement, nodes);
  const samples = sampleNodes(judgement, ({ nodes, blockers }) => {
    const size = sizeOf(withoutCordonTaint(blockers, nodes[0]));
    if (size !== 1) return size === 0 ? all : undefined;
    // A start-up taint is cleared from many nodes at once.
    return blockers.some((each) => each.type === 'taint' && isTransient(judgement.view, each.taint))
      ? all
      : one;
  });
  yield;
  return yield* rankedGroups(judgement, samples);
}

function sharedOpenings(judgement: Judgement): () => Question<readonly RankedGroup[]> {
  return shared(oneChangeAway(judgement));
}

/** Every group that one change might open, though of a pool that is ruled out as a whole it may hold one node only. */
export function groupsOneChangeAway(analysis: Analysis): Question<readonly RankedGroup[]> {
  return analysis.memo(sharedOpenings)();
}
