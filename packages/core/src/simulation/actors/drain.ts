import type { View } from '../../cluster/view.ts';
import { budgetUses, type Budget } from '../../kubernetes/controllers/disruption.ts';
import { isDaemonPod, isMirrorPod } from '../../kubernetes/controllers/successor.ts';
import type { Pod } from '../../model/records.ts';
import type { Actor, Run } from '../run.ts';

/** How far a drain got. */
export interface DrainProgress {
  /** The pods that the Eviction API refused at first. */
  readonly delayed: Set<Pod>;
  /** Those that it refuses to the end. */
  left: readonly Pod[];
}

/** The pods that `kubectl drain --ignore-daemonsets` asks to evict. */
export function drainedPods(view: View, nodes: readonly string[]): Pod[] {
  return nodes
    .flatMap((name) => view.podsOn(name))
    .filter((pod) => pod.deleting === undefined && !isDaemonPod(pod) && !isMirrorPod(pod));
}

/** Asks the Eviction API for each pod, and asks again for those that it refused. */
export function drain(run: Run, progress: DrainProgress): Actor {
  const { view, scenario } = run.start;
  progress.left = drainedPods(view, scenario.drain ?? []);
  const budgetsOf = new Map<Pod, Budget[]>();
  for (const { budget, pods } of budgetUses(view, progress.left))
    for (const pod of pods) budgetsOf.set(pod, [...(budgetsOf.get(pod) ?? []), budget]);
  return () => {
    const asked = progress.left.filter((pod) => !run.replicas.has(pod));
    const evicted = run.disruptions.evictable(asked, budgetsOf);
    progress.left = asked.filter((pod) => !evicted.has(pod));
    for (const pod of progress.left) progress.delayed.add(pod);
    return { deletes: [...evicted], deletion: { type: 'drain' } };
  };
}
