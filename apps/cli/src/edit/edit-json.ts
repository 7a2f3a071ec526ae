import { compareText, refOf, byWorkload, type ObjectRef } from '@taintmap/core';
import type { Impact } from '@taintmap/core/impact';
import { describeChange, type ChangeRecord, type PodTimer } from '@taintmap/core/plan';
import type { Applied } from '@taintmap/sources/apply';
import type { NodeResult } from '@taintmap/sources/history';

export interface NodeError {
  readonly node: string;
  readonly message: string;
}

export function byNode(a: { readonly node: string }, b: { readonly node: string }): number {
  return compareText(a.node, b.node);
}

export function changesOf(results: readonly NodeResult[]): ChangeRecord[] {
  return results
    .filter(({ status }) => status === 'changed')
    .map(({ name, before, after }) => describeChange(name, before, after))
    .toSorted(byNode);
}

function placeOf({ pod: { namespace, name }, node }: Pick<PodTimer, 'pod' | 'node'>): object {
  return { namespace, name, node };
}

/** The JSON of `taint` and `undo`. Once writes have begun, changes and evictions are those of the nodes written. */
export function editJson(impact: Impact, errors: readonly NodeError[], applied: Applied | undefined): object {
  const failed = new Set(errors.map(({ node }) => node));
  const changes = applied?.id
    ? changesOf(applied.results)
    : impact.changes
        .map(({ before, written }) => describeChange(before.name, before, written))
        .filter(({ node }) => !failed.has(node));
  const changed = new Set(changes.map(({ node }) => node));
  const onChanged = <T extends Pick<PodTimer, 'node'>>(timers: readonly T[]): T[] =>
    timers.filter(({ node }) => changed.has(node));
  const workloadsOf = (unplaced: Impact['stranded']): ObjectRef[] =>
    byWorkload(impact.view, unplaced).map(({ workload }) => refOf(workload));
  return {
    applied: applied?.id
      ? changes.length > 0 || errors.length === 0
      : applied?.outcome === 'applied' && errors.length === 0,
    id: applied?.id ?? null,
    changes,
    errors: errors.toSorted(byNode),
    evictions: onChanged(impact.evictions).map((it) => ({ ...placeOf(it), afterSeconds: it.afterSeconds })),
    alreadyCounting: onChanged(impact.alreadyCounting).map(placeOf),
    cancelled: onChanged(impact.cancelled).map(placeOf),
    stranded: workloadsOf(impact.stranded),
    waitingForPool: workloadsOf(impact.waitingForPool),
    unblocked: impact.unblocked.map(({ pod: { namespace, name } }) => ({ namespace, name })),
    cannotReturn: impact.cannotReturn.map(placeOf),
    newlyAdmitted: impact.newlyAdmitted.map(({ workload }) => workload),
    warnings: impact.warnings.map(({ code, message }) => ({ code, message })),
    notChecked: impact.notChecked,
    needsConfirmation: impact.confirmation.required,
  };
}
