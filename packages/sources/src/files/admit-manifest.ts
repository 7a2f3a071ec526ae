import { admit, isManifest, type Pod, type View } from '@taintmap/core';

/** A Pod manifest as the API server would store it. Any other pod has been through that already. */
export function admitManifest(view: View, pod: Pod): Pod {
  return isManifest(pod) ? { ...admit(view, pod).pod, deleting: pod.deleting, written: pod.spec } : pod;
}
