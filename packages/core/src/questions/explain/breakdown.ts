import type { Question } from '../../base/question.ts';
import { FILTER_NAMES, filterOf, type FilterName } from '../../kubernetes/scheduler/index.ts';
import { describeAlike, describeBlocker } from '../../wording/describe-blocker.ts';
import { sentence } from '../../wording/names.ts';
import type { BlockedNodes, FunnelStep } from '../../reports/schemas/explanation.ts';
import type { Analysis } from '../../placement/analysis.ts';
import { asideOf } from '../../placement/blocked.ts';

export const FILTER_LABELS: Readonly<Record<FilterName, string>> = {
  NodeUnschedulable: 'Cordon',
  NodeName: 'Node name',
  TaintToleration: 'Taints',
  NodeAffinity: 'Selector and affinity',
  NodePorts: 'Host ports',
  NodeResourcesFit: 'Resources',
  VolumeRestrictions: 'Volumes in use',
  NodeVolumeLimits: 'Volume limits',
  VolumeBinding: 'Volume binding',
  VolumeZone: 'Volume zone',
  PodTopologySpread: 'Topology spread',
  InterPodAffinity: 'Pod affinity',
  DynamicResources: 'Devices',
  NodeDeclaredFeatures: 'Declared features',
};

const GROUPS_PER_STEP = 50;

function order(filter: FilterName): number {
  return FILTER_NAMES.indexOf(filter);
}

/** Nearest first. A rejection holds for every node. */
export function* blockedOf(analysis: Analysis): Question<BlockedNodes[]> {
  const { judgement } = analysis;
  const rejections = judgement.rejections.map((each) => ({
    filter: each.filter,
    detail: describeBlocker(judgement.view.audience, each),
  }));
  const blocked: BlockedNodes[] = [];
  for (const { nodes, blockers } of yield* analysis.groups()) {
    if (blocked.length % GROUPS_PER_STEP === 0) yield;
    const own = blockers.map((all) => {
      const aside = asideOf(judgement, all);
      return {
        filter: filterOf(all[0]),
        detail: describeAlike(judgement.view.audience, all) + (aside ? ` ${sentence(aside)}` : ''),
      };
    });
    blocked.push({
      nodes: nodes.map(({ name }) => name),
      blockers: [...own, ...rejections].toSorted((a, b) => order(a.filter) - order(b.filter)),
    });
  }
  return blocked;
}

export function funnelOf(total: number, blocked: readonly BlockedNodes[]): FunnelStep[] {
  let left = total;
  return FILTER_NAMES.flatMap((filter) => {
    const stopped = blocked.filter(({ blockers }) => blockers[0]?.filter === filter);
    const removed = stopped.reduce((sum, { nodes }) => sum + nodes.length, 0);
    left -= removed;
    return removed > 0 ? [{ filter, label: FILTER_LABELS[filter], removed, left }] : [];
  });
}
