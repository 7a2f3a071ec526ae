import type { View } from '../../cluster/view.ts';
import type { PodSpecFields } from '../../model/records.ts';
import type { PluginResult } from './plugin.ts';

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
function priorityOf(view: View, fields: PodSpecFields): Priority | 'missing' | 'not-read' {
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

export function withPriority(view: View, fields: PodSpecFields): PluginResult {
  const priority = priorityOf(view, fields);
  const subject = `PriorityClass "${fields.priorityClassName}"`;
  if (priority === 'missing')
    return { fields, refusal: { by: 'Priority', message: `${subject} does not exist` } };
  if (priority === 'not-read')
    return { fields, notChecked: `${subject} was not read. It decides which pods this one may preempt.` };
  return { fields: { ...fields, ...priority } };
}
