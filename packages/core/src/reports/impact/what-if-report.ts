import { firstOf } from '../../base/grouping.ts';
import type { Question } from '../../base/question.ts';
import { counted } from '../../base/text/phrases.ts';
import { firstShown } from '../../cluster/audience.ts';
import { byWorkload } from '../../cluster/by-workload.ts';
import type { Node, Pod } from '../../model/records.ts';
import { checkOf } from '../../questions/impact/check.ts';
import { drainBudgetsOf } from '../../questions/impact/drain-budgets.ts';
import type { Impact } from '../../questions/impact/impact.ts';
import { countFates } from '../../questions/impact/pod-outcomes.ts';
import { hasEmptyDir } from '../../questions/impact/warnings/local-data.ts';
import { whyUnplaced } from '../../questions/impact/why-unplaced.ts';
import { drainedPods } from '../../simulation/actors/drain.ts';
import type { WhatIf } from '../../simulation/scenario.ts';
import type { Destination } from '../../wording/kubectl.ts';
import { drainCommand } from '../../wording/node-commands.ts';
import type { Drain, DrainPreview, WhatIfReport } from '../schemas/what-if.ts';
import { outcomeReportOf, SAMPLE } from './outcome-report.ts';

export interface Asked {
  readonly action: WhatIfReport['action'];
  readonly nodes: readonly Node[];
}

export function whatIfOf({ action, nodes }: Asked): WhatIf {
  return { [action]: nodes.map(({ name }) => name) };
}

function flagsFor(deleted: readonly Pod[]): Drain['flags'] {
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

function drainOf(
  { view, simulation }: Impact,
  nodes: readonly Node[],
  limit: number,
  destination: Destination | undefined,
): Drain {
  const names = nodes.map(({ name }) => name);
  const running = names.flatMap((name) => view.podsOn(name)).filter(({ deleting }) => deleting === undefined);
  const deleted = drainedPods(view, names);
  const budgets = (simulation ? drainBudgetsOf(simulation) : []).map((preview) => ({
    namespace: preview.budget.namespace,
    preview,
  }));
  return {
    pods: deleted.length,
    held: simulation?.outcome.drain.left.length ?? 0,
    daemonPods: running.length - deleted.length,
    budgets: firstShown(view.audience, budgets, limit, ({ preview }) => preview),
    command: drainCommand(destination, nodes),
    flags: flagsFor(deleted),
  };
}

export function* whatIfReportOf(
  impact: Impact,
  { action, nodes }: Asked,
  limit: number,
  destination: Destination | undefined,
): Question<WhatIfReport> {
  return {
    ...(yield* outcomeReportOf(impact, limit)),
    action,
    nodes: firstOf(nodes, SAMPLE, ({ name }) => name),
    check: checkOf(impact),
    drain: action === 'drain' ? drainOf(impact, nodes, limit, destination) : undefined,
  };
}

/** A drain by workload. A pod that a budget holds has an unknown fate. */
export function* drainPreviewOf(
  impact: Impact,
  nodes: readonly Node[],
  limit: number,
  destination: Destination | undefined,
): Question<DrainPreview> {
  const { view, simulation, evictions, preempted } = impact;
  const held = simulation?.outcome.drain.left.map(
    (pod) => ({ pod, fate: 'unknown', unplaced: undefined }) as const,
  );
  const groups = byWorkload(view, [...evictions, ...preempted, ...(held ?? [])])
    .map((group) => ({ ...group, unplaced: group.items.find((it) => it.unplaced)?.unplaced }))
    .toSorted((a, b) => Number(!a.unplaced) - Number(!b.unplaced));
  const items: DrainPreview['workloads']['items'][number][] = [];
  const shown = firstShown(view.audience, groups, limit, (group) => group);
  for (const { workload, items: pods, unplaced } of shown.items) {
    items.push({
      workload,
      pods: pods.length,
      fates: countFates(pods),
      reason: unplaced && whyUnplaced(view.audience, unplaced),
    });
    yield;
  }
  const { warnings, notChecked } = yield* outcomeReportOf(impact, 0);
  return {
    ...drainOf(impact, nodes, limit, destination),
    workloads: { ...shown, items },
    warnings: warnings.items,
    notChecked,
  };
}
