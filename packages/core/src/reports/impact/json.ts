import { byWorkload } from '../../cluster/by-workload.ts';
import { refOf, type ObjectRef } from '../../model/object.ts';
import type { PodOnNode } from '../../questions/impact/cannot-return.ts';
import { checkOf } from '../../questions/impact/check.ts';
import { drainBudgetsOf } from '../../questions/impact/drain-budgets.ts';
import type { Impact } from '../../questions/impact/impact.ts';
import type { ImpactJson, OutcomeJson, WhatIfJson } from '../schemas/impact-json.ts';
import type { Cure } from '../schemas/what-if.ts';
import type { Asked } from './what-if-report.ts';

function placeOf({ pod: { namespace, name }, node }: PodOnNode): ImpactJson['cancelled'][number] {
  return { namespace, name, node };
}

export function outcomeJsonOf(impact: Impact): OutcomeJson {
  const workloadsOf = (unplaced: Impact['stranded']): ObjectRef[] =>
    byWorkload(impact.view, unplaced).map(({ workload }) => refOf(workload));
  return {
    check: checkOf(impact),
    evictions: impact.evictions.map((it) => ({ ...placeOf(it), afterSeconds: it.afterSeconds })),
    preempted: impact.preempted.map((it) => ({ ...placeOf(it), by: refOf(it.by) })),
    mayBePreempted: impact.mayBePreempted.map(refOf),
    stranded: workloadsOf(impact.stranded),
    atRisk: workloadsOf(impact.atRisk),
    waitingForPool: workloadsOf(impact.waitingForPool),
    newNodes: impact.simulation?.growth?.nodes ?? [],
    warnings: impact.warnings.flatMap(({ code, message: first, more = [] }) =>
      [first, ...more].map((message) => ({ code, message })),
    ),
    notChecked: impact.notChecked,
  };
}

export function impactJsonOf(impact: Impact): ImpactJson {
  return {
    ...outcomeJsonOf(impact),
    alreadyCounting: impact.alreadyCounting.map(placeOf),
    cancelled: impact.cancelled.map(placeOf),
    unblocked: impact.unblocked.map(({ pod: { namespace, name } }) => ({ namespace, name })),
    cannotReturn: impact.cannotReturn.map(placeOf),
    newlyAdmitted: impact.newlyAdmitted.map(({ workload }) => refOf(workload)),
    needsConfirmation: impact.confirmation.required,
  };
}

export function whatIfJsonOf(impact: Impact, { action, nodes }: Asked, cure: Cure | undefined): WhatIfJson {
  const budgets = action === 'drain' && impact.simulation ? drainBudgetsOf(impact.simulation) : undefined;
  return {
    action,
    nodes: nodes.map(({ name }) => name),
    ...outcomeJsonOf(impact),
    budgets: budgets?.map(({ budget: { namespace, name }, ...rest }) => ({ namespace, name, ...rest })),
    cure,
  };
}
