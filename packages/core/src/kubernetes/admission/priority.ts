import type { View } from '../../cluster/view.ts';
import type { PodSpecFields } from '../../model/records.ts';

type Priority = Pick<PodSpecFields, 'priorityClassName' | 'priority' | 'preemptionPolicy'>;

/** The API server makes these two itself. */
export const SYSTEM_PRIORITIES: ReadonlyMap<string, number> = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);

/** A stored pod shows what its class gave it. */
function prioritiesOfPods(view: View): ReadonlyMap<string | undefined, Priority> {
  const found = new Map<string | undefined, Priority>();
  for (const [, [pod]] of view.podIndexes.byOwner.entries()) {
    const { priorityClassName, priority, preemptionPolicy } = pod?.spec.fields ?? {};
    if (priority !== undefined)
      found.set(priorityClassName, { priorityClassName, priority, preemptionPolicy });
  }
  return found;
}

/** Where a race has left several defaults, the lowest counts. */
function defaultClassName(view: View): string | undefined {
  const defaults = [...view.all('PriorityClass').values()].filter(({ globalDefault }) => globalDefault);
  return defaults.toSorted((a, b) => (a.value ?? 0) - (b.value ?? 0))[0]?.name;
}

/** What the Priority admission plugin gives a pod, or why its class gives nothing. */
export function priorityOf(view: View, fields: PodSpecFields): Priority | 'missing' | 'not-read' {
  const name = fields.priorityClassName ?? view.memo(defaultClassName);
  if (name === undefined) return {};
  const known = view.get('PriorityClass', name);
  if (known) {
    const { value = 0, preemptionPolicy = 'PreemptLowerPriority' } = known;
    return { priorityClassName: name, priority: value, preemptionPolicy };
  }
  const priority = SYSTEM_PRIORITIES.get(name);
  if (priority !== undefined) return { priority, preemptionPolicy: 'PreemptLowerPriority' };
  // A cluster's list has the system's classes. Manifests that bring a class of their own do not.
  if (view.isComplete('PriorityClass') && view.get('PriorityClass', 'system-node-critical')) return 'missing';
  return view.memo(prioritiesOfPods).get(name) ?? 'not-read';
}
