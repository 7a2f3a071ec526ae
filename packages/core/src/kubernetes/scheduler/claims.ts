import type { View } from '../../cluster/view.ts';
import { parseAmount } from '../../model/quantity.ts';
import type { Plain, Pod, Volume } from '../../model/records.ts';
import { claimNameOf } from '../../model/volumes.ts';

export type Claim = Plain<'PersistentVolumeClaim'>;
export type PersistentVolume = Plain<'PersistentVolume'>;

export interface Mount {
  readonly volume: Volume;
  readonly name: string;
  /** Absent when there is no such claim, or it is not known. */
  readonly claim: Claim | undefined;
  /** Why nothing can be said of this claim. */
  readonly unknown: 'not-read' | 'not-yet-made' | undefined;
}

/** A claim in a manifest has not met admission or the volume controller, which would fill in its class and bind it. */
export function isUnapplied(claim: Claim): boolean {
  return claim.uid === '' && claim.status?.phase === undefined && claim.spec?.volumeName === undefined;
}

/** The pod's volumes that mount a claim, in their order. */
export function mountsOf(view: View, pod: Pod): Mount[] {
  return pod.volumes.flatMap((volume): Mount[] => {
    const name = claimNameOf(pod, volume);
    if (name === undefined) return [];
    const claim = view.get('PersistentVolumeClaim', name, pod.namespace);
    const isNewPod = pod.uid === '' && pod.phase === undefined;
    if (isNewPod && (volume.ephemeral || (claim && isUnapplied(claim)))) {
      return [{ volume, name, claim: undefined, unknown: 'not-yet-made' }];
    }
    const isKnown = claim !== undefined || view.isComplete('PersistentVolumeClaim', pod.namespace);
    return [{ volume, name, claim, unknown: isKnown ? undefined : 'not-read' }];
  });
}

export function storageClassOf({ annotations, spec }: Claim | PersistentVolume): string {
  return annotations['volume.beta.kubernetes.io/storage-class'] ?? spec?.storageClassName ?? '';
}

export function requestedBytes(claim: Claim): number {
  return parseAmount('storage', claim.spec?.resources?.requests?.storage);
}

export function notFound(kind: 'persistentvolumeclaim' | 'persistentvolume', name: string): string {
  return `${kind} "${name}" not found`;
}
