import { answer, type Pod, type View } from '@taintmap/core';
import { judge } from '@taintmap/core/scheduler';
import { outcomeOf } from '@taintmap/core/simulation';

export interface Placement {
  /** The node of each Pending pod that finds one. */
  readonly nodes: ReadonlyMap<Pod, string>;
  readonly victims: readonly Pod[];
  /** The `PodScheduled` condition of a pod that finds none. */
  readonly refusalOf: (pod: Pod) => { readonly reason: string; readonly message: string };
}

const GATED = {
  reason: 'SchedulingGated',
  message: 'Scheduling is blocked due to non-empty scheduling gates',
};

/** What the scheduler does with the view's Pending pods. */
export function place(view: View): Placement {
  const { view: settled, replicas } = answer(outcomeOf(view, {}));
  const placed = [...replicas.values()].filter(({ was, state }) => was === 'pending' && state === 'placed');
  return {
    nodes: new Map(placed.map(({ first, pod }) => [first, pod.nodeName ?? ''])),
    victims: [...replicas.values()].filter(({ was }) => was === 'running').map(({ first }) => first),
    refusalOf: (pod) =>
      pod.spec.fields.schedulingGates?.length
        ? GATED
        : { reason: 'Unschedulable', message: judge(settled, pod).message ?? '' },
  };
}
