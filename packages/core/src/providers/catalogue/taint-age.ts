import { parseTime } from '../../cluster/projection/project-meta.ts';
import type { View } from '../../cluster/view.ts';
import { conditionBehind } from '../../kubernetes/controllers/node-lifecycle.ts';
import type { Node } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { classOfTaint, formatTaint, taintId } from '../../model/taints/identity.ts';
import { categoryOf } from './category.ts';

/** In order of preference. */
export const AGE_BASES = [
  'node-created',
  'timeline',
  'time-added',
  'autoscaler',
  'condition',
  'last-write',
  'first-seen',
] as const;

export interface TaintAge {
  /** Milliseconds since the epoch. */
  readonly since: number;
  /** Up to the view's `now`. */
  readonly seconds: number;
  readonly basis: (typeof AGE_BASES)[number];
  /** The taint is at least this old. */
  readonly isLowerBound: boolean;
  /** The program that added it or, with `last-write`, that last wrote the node's taints. */
  readonly manager?: string;
}

function autoscalerTime(taint: Taint): number | undefined {
  const isTimestamp = classOfTaint(taint).value === undefined && /^\d{1,11}$/.test(taint.value ?? '');
  return isTimestamp ? Number(taint.value) * 1000 : undefined;
}

/** When a taint was added, where it or its node's conditions say so. */
export function timeOfTaint(node: Node, taint: Taint): number | undefined {
  return (
    parseTime(taint.timeAdded) ??
    autoscalerTime(taint) ??
    parseTime(conditionBehind(node, taint)?.lastTransitionTime)
  );
}

/** Nothing when the age is unknown. */
export function taintAge(view: View, node: Node, taint: Taint): TaintAge | undefined {
  const arrival = node.arrivals?.[formatTaint(taint)];
  const seen = node.taintsSeen?.[taintId(taint)];
  const written =
    node.taintsWritten && node.taintsWritten.time <= (seen ?? Infinity) ? node.taintsWritten : undefined;
  const times = {
    'node-created': categoryOf(view, taint, node) === 'start-up' ? node.created : undefined,
    timeline: arrival?.time,
    'time-added': parseTime(taint.timeAdded),
    autoscaler: autoscalerTime(taint),
    condition: parseTime(conditionBehind(node, taint)?.lastTransitionTime),
    'last-write': written?.time,
    'first-seen': seen,
  };
  for (const basis of AGE_BASES) {
    const since = times[basis];
    if (since === undefined) continue;
    const seconds = Math.max(0, Math.floor((view.now - since) / 1000));
    const manager = (basis === 'last-write' ? written : arrival)?.manager;
    return { since, seconds, basis, isLowerBound: basis === 'last-write' || basis === 'first-seen', manager };
  }
  return undefined;
}
