import type { Pod } from '../model/records.ts';
import { claimNamesOf } from '../model/volumes.ts';

/** Pods that every scheduler filter judges alike. */
export type PodClass = readonly [Pod, ...Pod[]];

/** Classes and their members keep the order in which they come. */
export function podClassesOf(pods: Iterable<Pod>): PodClass[] {
  const ids = new Map<object, number>();
  const idOf = (interned: object): number => ids.get(interned) ?? ids.set(interned, ids.size).size - 1;
  const classes = new Map<string, [Pod, ...Pod[]]>();
  for (const pod of pods) {
    const claims = pod.volumes.length > 0 ? claimNamesOf(pod).join() : '';
    const own = `${pod.namespace} ${pod.pinnedTo} ${pod.nominatedNodeName} ${claims}`;
    const key = `${idOf(pod.spec)} ${idOf(pod.labels)} ${idOf(pod.volumes)} ${own}`;
    const members = classes.get(key);
    if (members) members.push(pod);
    else classes.set(key, [pod]);
  }
  return [...classes.values()];
}
