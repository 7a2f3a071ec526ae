import { compareText } from '@taintmap/core';
import type { Impact } from '@taintmap/core/impact';
import { describeChange, type ChangeRecord } from '@taintmap/core/plan';
import { impactJsonOf } from '@taintmap/core/reports';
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

/** The JSON of `taint` and `undo`. Once writes have begun, changes and evictions are those of the nodes written. */
export function editJson(impact: Impact, errors: readonly NodeError[], applied: Applied | undefined): object {
  const failed = new Set(errors.map(({ node }) => node));
  const changes = applied?.id
    ? changesOf(applied.results)
    : impact.changes
        .map(({ before, written }) => describeChange(before.name, before, written))
        .filter(({ node }) => !failed.has(node));
  const changed = new Set(changes.map(({ node }) => node));
  const onChanged = <T extends { readonly node: string }>(pods: readonly T[]): T[] =>
    pods.filter(({ node }) => changed.has(node));
  const json = impactJsonOf(impact);
  return {
    applied: applied?.id
      ? changes.length > 0 || errors.length === 0
      : applied?.outcome === 'applied' && errors.length === 0,
    id: applied?.id ?? null,
    changes,
    errors: errors.toSorted(byNode),
    ...json,
    evictions: onChanged(json.evictions),
    alreadyCounting: onChanged(json.alreadyCounting),
    cancelled: onChanged(json.cancelled),
  };
}
