import type { Question } from '../../base/question.ts';
import { topOwnerOf } from '../../cluster/workloads.ts';
import { isDaemonPod } from '../../kubernetes/controllers/successor.ts';
import { refKey } from '../../model/object.ts';
import type { Node } from '../../model/records.ts';
import { classOfTaint } from '../../model/taints/identity.ts';
import { accessOf, type Access, type AccessChange } from '../../questions/diff/access.ts';
import type { Comparison } from '../../questions/diff/comparison.ts';
import { checkOf } from '../../questions/impact/check.ts';
import { impactOf, type Impact } from '../../questions/impact/impact.ts';
import type { Views } from '../../questions/matrix/spec.ts';
import {
  describeChange,
  isSameState,
  type ChangeRecord,
  type NodeState,
} from '../../simulation/plan/apply-changes.ts';
import { unplacedOf, waitsForPool, type Unplaced } from '../../simulation/unplaced.ts';
import type { DiffReport, PoolChange } from '../schemas/diff.ts';
import { poolChangeOf } from './pool-changes.ts';

/** What a change does: what differs, and what the control plane makes of it. */
export interface Diff extends Access, Pick<Comparison, 'type' | 'before'> {
  readonly check: DiffReport['check'];
  readonly pools: readonly PoolChange[];
  readonly changes: readonly ChangeRecord[];
  readonly impact: Impact;
}

function classOfState({ taints, unschedulable }: Node): NodeState {
  return { taints: taints.map(classOfTaint), unschedulable };
}

function changedNodes({ before, after }: Comparison): ChangeRecord[] {
  return before.nodes.flatMap((node) => {
    const twin = after.node(node.name) ?? node;
    return twin === node || isSameState(classOfState(node), classOfState(twin))
      ? []
      : [describeChange(node.name, node, twin)];
  });
}

/** The rollouts that stop and leave no workload short: admission refuses the pod, or it is a DaemonSet's. */
function* stoppedRollouts({ simulation }: Impact): Question<Unplaced[]> {
  if (!simulation) return [];
  const { view, rollouts } = simulation.outcome;
  const stopped: Unplaced[] = [];
  for (const { stop } of rollouts.values()) {
    if (stop?.type === 'refused') {
      const hold = { type: 'refused', refusal: stop.refusal } as const;
      stopped.push({ pod: stop.pod, when: 'rollout', view, newNode: undefined, hold });
    } else if (stop?.type === 'unplaced' && stop.isUpdated && isDaemonPod(stop.pod)) {
      stopped.push(...(yield* unplacedOf(view, [stop.pod], 'rollout')));
    }
  }
  return stopped;
}

/** Adds the workloads that have no place, though the simulation moved none of their pods. */
function* completed(
  comparison: Comparison,
  impact: Impact,
  workloads: readonly AccessChange[],
): Question<Impact> {
  const { type, after, doubts, notes } = comparison;
  const keyOf = ({ pod }: Unplaced): string => refKey(topOwnerOf(impact.view, pod));
  const worded = (list: readonly Unplaced[]): Unplaced[] =>
    list.map((each) =>
      each.when === 'evicted' && impact.simulation?.outcome.rollouts.has(keyOf(each))
        ? { ...each, when: 'rollout' }
        : each,
    );
  const stranded = [...worded(impact.stranded), ...(yield* stoppedRollouts(impact))];
  const known = new Set([...stranded, ...impact.waitingForPool].map(keyOf));
  for (const { workload, isNew, placeless } of workloads) {
    if (!placeless || known.has(refKey(workload))) continue;
    const unplaced = yield* unplacedOf(after, [placeless], isNew ? 'rollout' : 'on-restart');
    stranded.push(...unplaced.filter((each) => !waitsForPool(each)));
  }
  return {
    ...impact,
    stranded,
    atRisk: worded(impact.atRisk),
    waitingForPool: worded(impact.waitingForPool),
    // A fault that has passed between two snapshots was removed by nobody.
    warnings: impact.warnings.filter(({ code }) => type === 'laid-over' || code !== 'guard-removed'),
    notChecked: [...new Set([...doubts, ...impact.notChecked, ...notes])],
  };
}

export function* diffOf(comparison: Comparison): Question<Diff> {
  const { type, before } = comparison;
  const { workloads, formerTolerations } = yield* accessOf(comparison);
  const impact = yield* completed(
    comparison,
    yield* impactOf(comparison.start, undefined, comparison.scenario),
    workloads,
  );
  let check = impact.evictions.some(({ taint }) => taint) ? ('fail' as const) : checkOf(impact);
  if (check === 'pass' && comparison.doubts.length > 0) check = 'unknown';
  return {
    type,
    before,
    formerTolerations,
    check,
    pools: comparison.pools.flatMap(poolChangeOf),
    changes: changedNodes(comparison),
    workloads,
    impact,
  };
}

/** For the matrix: the old cluster as the change leaves it, to be marked where that differs. */
export function viewsOf({ before, impact, formerTolerations }: Diff): Views {
  return { current: before, planned: impact.simulation?.outcome.view ?? before, formerTolerations };
}
