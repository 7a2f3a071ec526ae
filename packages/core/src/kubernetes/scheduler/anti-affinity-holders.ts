import { memoize } from '../../base/memoize.ts';
import { heldLabels } from '../../cluster/anti-affinity-labels.ts';
import type { View } from '../../cluster/view.ts';
import type { Pod, PodSpec } from '../../model/records.ts';
import type { Labels } from '../../model/selector.ts';

type HoldersBySpec = ReadonlyMap<PodSpec, readonly Pod[]>;

const bySpec = memoize((pods: readonly Pod[]): HoldersBySpec => {
  const groups = new Map<PodSpec, Pod[]>();
  for (const pod of pods) {
    const group = groups.get(pod.spec);
    if (group) group.push(pod);
    else groups.set(pod.spec, [pod]);
  }
  return groups;
});

/** The bound pods whose anti-affinity may match these labels, by spec. Some of them may not. */
export function antiAffinityHolders(view: View, labels: Labels): HoldersBySpec {
  const found = new Map<PodSpec, readonly Pod[]>();
  for (const label of heldLabels(labels))
    for (const [spec, holders] of bySpec(view.podIndexes.byAntiAffinity.get(label))) found.set(spec, holders);
  return found;
}
