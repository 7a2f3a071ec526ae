import { parseTime } from '../../cluster/projection/project-meta.ts';
import type { View } from '../../cluster/view.ts';
import { conditionBehind } from '../../kubernetes/controllers/node-lifecycle.ts';
import type { Node } from '../../model/records.ts';
import type { Taint } from '../../model/taint.ts';
import { classOfTaint, taintId } from '../../model/taints/identity.ts';
import { categoryOf } from './category.ts';

/** In order of preference. With `first-seen`, the taint is at least that old. */
export const AGE_BASES = ['node-created', 'time-added', 'autoscaler', 'condition', 'first-seen'] as const;

export interface TaintAge {
  /** Milliseconds since the epoch. */
  readonly since: number;
  /** Up to the view's `now`. */
  readonly seconds: number;
  readonly basis: (typeof AGE_BASES)[number];
}

function autoscalerTime(taint: Taint): number | undefined {
  const isTimestamp = classOfTaint(taint).value === undefined && /^\d{1,11}$/.test(taint.value ?? '');
  return isTimestamp ? Number(taint.value) * 1000 : undefined;
}

/** Nothing when the age is unknown. */
export function taintAge(view: View, node: Node, taint: Taint): TaintAge | undefined {
  const times = {
    'node-created': categoryOf(view, taint, node) === 'start-up' ? node.created : undefined,
    'time-added': parseTime(taint.timeAdded),
    autoscaler: autoscalerTime(taint),
    condition: parseTime(conditionBehind(node, taint)?.lastTransitionTime),
    'first-seen': node.taintsSeen?.[taintId(taint)],
  };
  for (const basis of AGE_BASES) {
    const since = times[basis];
    if (since !== undefined)
      return { since, seconds: Math.max(0, Math.floor((view.now - since) / 1000)), basis };
  }
  return undefined;
}
