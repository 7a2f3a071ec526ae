import type { Question } from '../base/question.ts';
import type { View } from '../cluster/view.ts';
import { successorOf, type Successor } from '../kubernetes/controllers/successor.ts';
import type { Pod } from '../model/records.ts';

export interface Departures {
  readonly successors: ReadonlyMap<Pod, Successor>;
  /** The successors that need a node. They are not in the view. */
  readonly replacements: readonly Pod[];
  /** The deleted pods that are made again on their node, and so are still in the view. */
  readonly returning: readonly Pod[];
  /** Without the pods that leave their node. */
  readonly view: View;
}

export const PODS_PER_STEP = 500;

/** `view` has the nodes as they will be, and these pods still on them. */
export function* departuresOf(view: View, deleted: readonly Pod[]): Question<Departures> {
  const successors = new Map<Pod, Successor>();
  const replacements: Pod[] = [];
  const returning: Pod[] = [];
  const emptied = view.draft();
  for (let start = 0; start < deleted.length; start += PODS_PER_STEP) {
    const removePods: Pod[] = [];
    for (const pod of deleted.slice(start, start + PODS_PER_STEP)) {
      const node = view.node(pod.nodeName ?? '');
      if (!node) continue;
      const successor = successorOf(view, pod, node);
      successors.set(pod, successor);
      if (successor.type === 'scheduled') replacements.push(successor.pod);
      (successor.type === 'same-node' ? returning : removePods).push(pod);
    }
    emptied.apply({ removePods });
    yield;
  }
  return { successors, replacements, returning, view: deleted.length > 0 ? emptied : view };
}
