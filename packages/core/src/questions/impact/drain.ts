import { firstOf, type FirstOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import { counted } from '../../base/text/phrases.ts';
import { byWorkload } from '../../cluster/by-workload.ts';
import type { View } from '../../cluster/view.ts';
import { budgetUses, type BudgetUse } from '../../kubernetes/controllers/disruption.ts';
import { isDaemonPod, isMirrorPod } from '../../kubernetes/controllers/successor.ts';
import { refOf, type ObjectRef } from '../../model/object.ts';
import type { Node, Pod } from '../../model/records.ts';
import { departuresOf } from '../../simulation/departures.ts';
import { placeTogether } from '../../simulation/placement.ts';
import { withPlan } from '../../simulation/with-plan.ts';
import type { Destination } from '../../wording/kubectl.ts';
import { drainCommand } from '../../wording/node-commands.ts';
import { blindSpots } from './blind-spots.ts';
import { countFates, unplacedOf, podOutcomesOf, type Fate } from './pod-outcomes.ts';
import { reportWarning, type WarningReport } from './report.ts';
import { doNotDisrupt } from './warnings/do-not-disrupt.ts';
import { hasEmptyDir, localData } from './warnings/local-data.ts';
import { notRecreated } from './warnings/not-recreated.ts';
import { whyUnplaced } from './why-unplaced.ts';

const OUTCOMES = ['blocks', 'slows', 'allows'] as const;

interface BudgetPreview {
  readonly budget: ObjectRef;
  readonly pods: number;
  readonly allowed: number;
  readonly outcome: (typeof OUTCOMES)[number];
  readonly message: string;
}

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

interface Obstacles {
  /** No replacement will become Ready. */
  readonly lost: ReadonlySet<Pod>;
  /** Under more than one budget. */
  readonly shared: ReadonlySet<Pod>;
}

function budgetPreview({ budget, pods, allowed }: BudgetUse, { lost, shared }: Obstacles): BudgetPreview {
  const preview = (outcome: BudgetPreview['outcome'], message: string): BudgetPreview => ({
    budget: refOf(budget),
    pods: pods.length,
    allowed,
    outcome,
    message,
  });
  if (pods.some((pod) => shared.has(pod)))
    return preview('blocks', 'A pod is also under another budget, and the API refuses to evict such a pod.');
  if (pods.length <= allowed)
    return preview('allows', `It allows ${counted(allowed, 'disruption')}, which is enough.`);
  if (allowed === 0) return preview('blocks', 'It allows no disruption, so the drain waits until it does.');
  // Each pod that is not replaced uses up an allowance for good.
  if (pods.filter((pod) => lost.has(pod)).length >= allowed)
    return preview(
      'blocks',
      `The drain can stall after ${counted(allowed, 'pod')}: replacements have nowhere to go.`,
    );
  return preview(
    'slows',
    `The drain evicts ${allowed} at a time, and waits for the replacements to be Ready.`,
  );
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
  const cordoned = withPlan(view, {
    version: 1,
    cluster: '',
    edits: [{ nodes: nodes.map(({ name, uid }) => ({ name, uid })), changes: [{ type: 'cordon' }] }],
  });
  const running = nodes
    .flatMap(({ name }) => view.podsOn(name))
    .filter(({ deleting }) => deleting === undefined);
  const deleted = running.filter((pod) => !isDaemonPod(pod) && !isMirrorPod(pod));
  const { successors, replacements, view: emptied } = yield* departuresOf(cordoned, deleted);
  const placement = yield* placeTogether(emptied, replacements);
  const left = replacements.filter((pod) => !placement.placed.has(pod));
  const outcomeOf = podOutcomesOf(placement.placed, yield* unplacedOf(placement.view, left, 'evicted'));
  const outcomes = deleted.map((pod) => ({ pod, ...outcomeOf(successors.get(pod)) }));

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

  // The Eviction API does not hold a pod to its budget until it runs.
  const uses = budgetUses(
    view,
    deleted.filter(({ phase }) => phase !== 'Pending'),
  );
  const seen = new Set<Pod>();
  const obstacles = {
    shared: new Set(uses.flatMap(({ pods }) => pods).filter((pod) => seen.has(pod) || !seen.add(pod))),
    lost: new Set(
      outcomes.filter(({ fate }) => fate === 'stranded' || fate === 'not-recreated').map(({ pod }) => pod),
    ),
  };
  const budgets = uses
    .map((use) => budgetPreview(use, obstacles))
    .toSorted((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome));
  return {
    pods: deleted.length,
    daemonPods: running.length - deleted.length,
    workloads: { total: groups.length, items: workloads },
    budgets: firstOf(budgets, limit, (budget) => budget),
    warnings: [notRecreated, localData, doNotDisrupt]
      .flatMap((rule) => rule({ view, deleted }))
      .map(reportWarning),
    notChecked: [...blindSpots(view, deleted), ...placement.notChecked].slice(0, limit),
    command: drainCommand(destination, nodes),
    flags: flagsFor(deleted),
  };
}
