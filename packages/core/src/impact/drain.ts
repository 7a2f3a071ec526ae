import type { Question } from '../cluster/question.ts';
import type { View } from '../cluster/view.ts';
import { refOf, type ObjectRef } from '../model/object.ts';
import type { Node, Pod } from '../model/records.ts';
import { departuresOf } from '../plan/departures.ts';
import { kubectlCommand } from '../plan/kubectl-commands.ts';
import { placeTogether } from '../plan/placement.ts';
import { isDaemonPod, isMirrorPod } from '../plan/successor.ts';
import { withPlan } from '../plan/with-plan.ts';
import { counted } from '../text/phrases.ts';
import { blindSpots } from './blind-spots.ts';
import { budgetUses, type BudgetUse } from './budgets.ts';
import { byWorkload, firstOf, type FirstOf } from './grouping.ts';
import { countFates, homelessOf, prospectsOf, type Fate } from './prospects.ts';
import { reportWarning, type WarningReport } from './report.ts';
import { doNotDisrupt } from './warnings/do-not-disrupt.ts';
import { hasEmptyDir, localData } from './warnings/local-data.ts';
import { notRecreated } from './warnings/not-recreated.ts';
import { whyHomeless } from './why-homeless.ts';

const OUTCOMES = ['blocks', 'slows', 'allows'] as const;

interface BudgetOutlook {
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
  readonly budgets: FirstOf<BudgetOutlook>;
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

function budgetOutlook({ budget, pods, allowed }: BudgetUse, { lost, shared }: Obstacles): BudgetOutlook {
  const outlook = (outcome: BudgetOutlook['outcome'], message: string): BudgetOutlook => ({
    budget: refOf(budget),
    pods: pods.length,
    allowed,
    outcome,
    message,
  });
  if (pods.some((pod) => shared.has(pod)))
    return outlook('blocks', 'A pod is also under another budget, and the API refuses to evict such a pod.');
  if (pods.length <= allowed)
    return outlook('allows', `It allows ${counted(allowed, 'disruption')}, which is enough.`);
  if (allowed === 0) return outlook('blocks', 'It allows no disruption, so the drain waits until it does.');
  // Each pod that is not replaced uses up an allowance for good.
  if (pods.filter((pod) => lost.has(pod)).length >= allowed)
    return outlook(
      'blocks',
      `The drain can stall after ${counted(allowed, 'pod')}: replacements have nowhere to go.`,
    );
  return outlook(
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
  context?: string,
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
  const unplaced = replacements.filter((pod) => !placement.placed.has(pod));
  const prospectOf = prospectsOf(placement.placed, yield* homelessOf(placement.view, unplaced, 'evicted'));
  const prospects = deleted.map((pod) => ({ pod, ...prospectOf(successors.get(pod)) }));

  const groups = byWorkload(view, prospects)
    .map((group) => ({ ...group, homeless: group.items.find((it) => it.homeless)?.homeless }))
    .toSorted((a, b) => Number(!a.homeless) - Number(!b.homeless));
  const workloads: DrainedWorkload[] = [];
  for (const { workload, items, homeless } of groups.slice(0, limit)) {
    workloads.push({
      workload,
      pods: items.length,
      fates: countFates(items),
      reason: homeless && whyHomeless(homeless),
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
      prospects.filter(({ fate }) => fate === 'stranded' || fate === 'not-recreated').map(({ pod }) => pod),
    ),
  };
  const budgets = uses
    .map((use) => budgetOutlook(use, obstacles))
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
    command: kubectlCommand(
      context,
      'drain',
      nodes.map(({ name }) => name),
      ['--ignore-daemonsets'],
    ),
    flags: flagsFor(deleted),
  };
}
