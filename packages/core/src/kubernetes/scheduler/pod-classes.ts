import type { Pod } from '../../model/records.ts';
import { FILTERS } from './plugins/index.ts';
import { ByPodFields } from './pod-fields.ts';

/** Pods that every scheduler filter judges alike. */
export type PodClass = readonly [Pod, ...Pod[]];

// A bound pod is judged as if it had no node.
const FIELDS = new Set(
  FILTERS.flatMap(({ filter }) => filter.reads.pod).filter((field) => field !== 'nodeName'),
);

/** Classes and their members keep the order in which they come. */
export function podClassesOf(pods: Iterable<Pod>): PodClass[] {
  const known = new ByPodFields<[Pod, ...Pod[]]>(FIELDS);
  const classes: PodClass[] = [];
  for (const pod of pods) {
    // A nominated pod holds room against every pod but itself.
    const slot = pod.nominatedNodeName === undefined ? known.slotOf(pod) : {};
    if (slot.value) slot.value.push(pod);
    else classes.push((slot.value = [pod]));
  }
  return classes;
}
