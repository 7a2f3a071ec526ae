import type { View } from '../../../cluster/view.ts';
import { isDaemonPod, isMirrorPod } from '../../../kubernetes/controllers/successor.ts';
import type { Pod } from '../../../model/records.ts';
import { claimNamesOf } from '../../../model/volumes.ts';
import { aboutPods, type Deletions, type Warning } from './warning.ts';

export function hasEmptyDir({ volumes }: Pod): boolean {
  return volumes.some(({ emptyDir }) => emptyDir);
}

function hasLocalVolume(view: View, pod: Pod): boolean {
  // What a DaemonSet mounts from the host belongs to the node, and is not data that should have moved.
  if (!isDaemonPod(pod) && pod.volumes.some(({ hostPath }) => hostPath)) return true;
  return claimNamesOf(pod).some((claim) => {
    const name = view.get('PersistentVolumeClaim', claim, pod.namespace)?.spec?.volumeName;
    const { local, hostPath } = view.get('PersistentVolume', name ?? '')?.spec ?? {};
    return local ?? hostPath;
  });
}

export function localData({ view, deleted }: Deletions): Warning[] {
  // Deleting a mirror pod does not stop the static pod behind it.
  const stopped = deleted.filter((pod) => pod.volumes.length > 0 && !isMirrorPod(pod));
  return [
    ...aboutPods(
      view,
      'local-data',
      stopped.filter(hasEmptyDir),
      (pods) => `The emptyDir data of ${pods} would be lost.`,
    ),
    ...aboutPods(
      view,
      'local-data',
      stopped.filter((pod) => hasLocalVolume(view, pod)),
      (pods) => `The local volumes of ${pods} stay on the node, out of reach from any other.`,
    ),
  ];
}
