import type { Pod } from '../../model/records.ts';
import { claimNamesOf } from '../../model/volumes.ts';

/** Pods that every scheduler filter judges alike. */
export type PodClass = readonly [Pod, ...Pod[]];

function isPlainlyAlike(a: Pod, b: Pod): boolean {
  return (
    a.spec === b.spec &&
    a.labels === b.labels &&
    a.volumes === b.volumes &&
    a.namespace === b.namespace &&
    a.pinnedTo === b.pinnedTo &&
    a.nominatedNodeName === b.nominatedNodeName &&
    !a.volumes.some(({ ephemeral }) => ephemeral)
  );
}

/** Classes and their members keep the order in which they come. */
export function podClassesOf(pods: Iterable<Pod>): PodClass[] {
  const ids = new Map<object, number>();
  const idOf = (interned: object): number => ids.get(interned) ?? ids.set(interned, ids.size).size - 1;
  const classes = new Map<string, [Pod, ...Pod[]]>();
  let last: [Pod, ...Pod[]] | undefined;
  for (const pod of pods) {
    // Replicas tend to come one after another, and then need no key.
    if (last && isPlainlyAlike(last[0], pod)) {
      last.push(pod);
      continue;
    }
    const claims = pod.volumes.length > 0 ? claimNamesOf(pod).join() : '';
    const own = `${pod.namespace} ${pod.pinnedTo} ${pod.nominatedNodeName} ${claims}`;
    const key = `${idOf(pod.spec)} ${idOf(pod.labels)} ${idOf(pod.volumes)} ${own}`;
    last = classes.get(key);
    if (last) last.push(pod);
    else classes.set(key, (last = [pod]));
  }
  return [...classes.values()];
}
