import { NO_LABELS } from '../../../cluster/projection/project-meta.ts';
import type { View } from '../../../cluster/view.ts';
import type { ClaimTemplate, Controller, Volume } from '../../../model/records.ts';
import { storageClassOf, type Claim } from '../../scheduler/claims.ts';
import { wantedBy } from './choose-rules.ts';

function claimName({ name }: Controller, { metadata }: ClaimTemplate, ordinal: number): string {
  return `${metadata?.name ?? ''}-${name}-${ordinal}`;
}

/** The volumes of one pod of a StatefulSet. It gets the same claims each time that it is made. */
export function volumesAt(set: Controller, volumes: readonly Volume[], ordinal: number): Volume[] {
  return volumes.map((volume) => {
    const template = set.claimTemplates.find(({ metadata }) => metadata?.name === volume.name);
    if (!template) return volume;
    return { name: volume.name, persistentVolumeClaim: { claimName: claimName(set, template, ordinal) } };
  });
}

/** The claims that a StatefulSet would make, as manifests. One that a pod mounts exists, even if it was not read. */
export function claimsToMake(view: View, set: Controller): Claim[] {
  const { namespace, claimTemplates, rollout } = set;
  const first = rollout.ordinals?.start ?? 0;
  const unset = { uid: '', created: undefined, deleting: undefined, owner: undefined, origin: undefined };
  const claims = claimTemplates.flatMap((template) =>
    Array.from({ length: wantedBy(set) }, (_, index): Claim => {
      const name = claimName(set, template, first + index);
      const meta = { apiVersion: 'v1', namespace, name, labels: NO_LABELS, annotations: NO_LABELS, ...unset };
      return { kind: 'PersistentVolumeClaim', ...meta, spec: template.spec };
    }),
  );
  return claims.filter(
    ({ name }) =>
      !view.get('PersistentVolumeClaim', name, namespace) &&
      view.podIndexes.byClaim.get(`${namespace}/${name}`).length === 0,
  );
}

/** Of several defaults, the newest counts. */
function defaultClassOf(view: View): string | undefined {
  return [...view.all('StorageClass').values()]
    .filter(({ annotations }) => annotations['storageclass.kubernetes.io/is-default-class'] === 'true')
    .toSorted((a, b) => (b.created ?? Infinity) - (a.created ?? Infinity))[0]?.name;
}

/**
 * A manifest's claim as the scheduler would meet it: waiting for its first consumer, or for a class that does not
 * exist. Undefined where it would be bound at once, to a volume whose place nobody can tell yet.
 */
export function unboundClaim(view: View, claim: Claim): Claim | undefined {
  const isNamed = claim.spec?.storageClassName !== undefined || storageClassOf(claim) !== '';
  const storageClassName = isNamed ? storageClassOf(claim) : (view.memo(defaultClassOf) ?? '');
  const storageClass = view.get('StorageClass', storageClassName);
  const hasFreeVolume = (): boolean =>
    [...view.all('PersistentVolume').values()].some(
      (volume) =>
        storageClassOf(volume) === storageClassName &&
        (volume.spec?.claimRef?.name ?? claim.name) === claim.name,
    );
  const waits = storageClass
    ? storageClass.volumeBindingMode === 'WaitForFirstConsumer'
    : view.isComplete('StorageClass')
      ? !hasFreeVolume()
      : storageClassName !== '';
  return waits
    ? { ...claim, spec: { ...claim.spec, storageClassName }, status: { phase: 'Pending' } }
    : undefined;
}
