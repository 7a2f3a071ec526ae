import type { Pod, Volume } from './records.ts';

/** The claim that a volume mounts, if any. An ephemeral volume's claim is named after the pod. */
export function claimNameOf(pod: Pod, volume: Volume): string | undefined {
  return volume.ephemeral ? `${pod.name}-${volume.name}` : volume.persistentVolumeClaim?.claimName;
}

export function claimNamesOf(pod: Pod): string[] {
  return [...new Set(pod.volumes.flatMap((volume) => claimNameOf(pod, volume) ?? []))];
}
