import { firstOf, type FirstOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import { counted } from '../../base/text/phrases.ts';
import { byWorkload } from '../../cluster/by-workload.ts';
import type { View } from '../../cluster/view.ts';
import type { ObjectRef } from '../../model/object.ts';
import type { Node, Pod } from '../../model/records.ts';
import { drainedPods } from '../../simulation/actors/drain.ts';
import type { Destination } from '../../wording/kubectl.ts';
import { drainCommand } from '../../wording/node-commands.ts';
import { drainBudgetsOf, type BudgetPreview } from './drain-budgets.ts';
import { impactOf } from './impact.ts';
import { countFates, type Fate } from './pod-outcomes.ts';
import { reportWarning, type WarningReport } from './report.ts';
import { hasEmptyDir } from './warnings/local-data.ts';
import { whyUnplaced } from './why-unplaced.ts';

interface DrainedWorkload {
  readonly workload: ObjectRef;
  readonly pods: number;
  readonly fates: Readonly<Record<Fate, number>>;
  readonly reason?: string;
}

export interface DrainPreview {
  readonly pods: number;
  readonly daemonPods: number;
  readonly workloads: FirstOf<DrainedWorkload>;
  readonly budgets: FirstOf<BudgetPreview>;
  readonly warnings: readonly WarningReport[];
  readonly notChecked: readonly string[];
  readonly command: string;
  /** Flags that lose something, so the operator adds them. */
  readonly flags: readonly { readonly flag: string; readonly reason: string }[];
}

function flagsFor(deleted: readonly Pod[]): DrainPreview['flags'] {
  const bare = deleted.filter(({ owner }) => !owner).length;
  const scratch = deleted.filter(hasEmptyDir).length;
  return [
    ...(bare > 0
      ? [{ flag: '--force', reason: `Deletes ${counted(bare, 'pod')} that nothing creates again.` }]
      : []),
    ...(scratch > 0
      ? [{ flag: '--delete-emptydir-data', reason: `Loses the emptyDir data of ${counted(scratch, 'pod')}.` }]
      : []),
  ];
}

/** What `kubectl drain` would do: cordon the nodes, then evict through the API that respects budgets. */
export function* drainPreview(
  view: View,
  nodes: readonly Node[],
  limit: number,
  destination: Destination | undefined,
): Question<DrainPreview> {
  const names = nodes.map(({ name }) => name);
  const { simulation, evictions, preempted, warnings, notChecked } = yield* impactOf(view, undefined, {
    drain: names,
  });
  const running = names.flatMap((name) => view.podsOn(name)).filter(({ deleting }) => deleting === undefined);
  const deleted = drainedPods(view, names);
  const held = simulation?.outcome.drain.left.map(
    (pod) => ({ pod, fate: 'unknown', unplaced: undefined }) as const,
  );
  const outcomes = [...evictions, ...preempted, ...(held ?? [])];
  const groups = byWorkload(view, outcomes)
    .map((group) => ({ ...group, unplaced: group.items.find((it) => it.unplaced)?.unplaced }))
    .toSorted((a, b) => Number(!a.unplaced) - Number(!b.unplaced));
  const workloads: DrainedWorkload[] = [];
  for (const { workload, items, unplaced } of groups.slice(0, limit)) {
    workloads.push({
      workload,
      pods: items.length,
      fates: countFates(items),
      reason: unplaced && whyUnplaced(unplaced),
    });
    yield;
  }

  const budgets = simulation ? drainBudgetsOf(simulation) : [];
  return {
    pods: deleted.length,
    daemonPods: running.length - deleted.length,
    workloads: { total: groups.length, items: workloads },
    budgets: firstOf(budgets, limit, (budget) => budget),
    warnings: warnings.map(reportWarning),
    notChecked: notChecked.slice(0, limit),
    command: drainCommand(destination, nodes),
    flags: flagsFor(deleted),
  };
}
