import { compareText } from '../../base/compare.ts';
import { memoize } from '../../base/memoize.ts';
import type { View } from '../../cluster/view.ts';
import { parseAmount } from '../../model/quantity.ts';
import type { Node } from '../../model/records.ts';
import type { NodeSelectorTerm, Requirement } from '../../model/selector.ts';
import { matchesSelector, satisfies } from '../../model/selectors/label-selector.ts';
import { isUsableTerm } from '../../model/selectors/node-selector.ts';
import { requestedBytes, storageClassOf, type Claim, type PersistentVolume } from './claims.ts';

/** A volume's node affinity is tested on the node's labels alone: the scheduler does not give its name. */
export function meetsVolumeTerms(terms: readonly NodeSelectorTerm[] | undefined, node: Node): boolean {
  const isMet = (requirement: Requirement): boolean => satisfies(requirement, node.labels[requirement.key]);
  return terms?.some((term) => (term.matchExpressions ?? []).every(isMet) && isUsableTerm(term)) ?? true;
}

export function termsOf(volume: PersistentVolume): readonly NodeSelectorTerm[] | undefined {
  return volume.spec?.nodeAffinity?.required?.nodeSelectorTerms;
}

const capacityOf = memoize(({ spec }: PersistentVolume): number =>
  parseAmount('storage', spec?.capacity?.storage),
);

const smallestFirst = memoize((volumes: ReadonlyMap<string, PersistentVolume>): readonly PersistentVolume[] =>
  [...volumes.values()]
    .map((volume) => ({ volume, size: capacityOf(volume) }))
    .toSorted((a, b) => a.size - b.size || compareText(a.volume.name, b.volume.name))
    .map(({ volume }) => volume),
);

function isReservedFor({ spec }: PersistentVolume, claim: Claim): boolean {
  const ref = spec?.claimRef;
  return (
    ref?.name === claim.name && ref.namespace === claim.namespace && (ref.uid ?? claim.uid) === claim.uid
  );
}

function couldHold(volume: PersistentVolume, claim: Claim): boolean {
  return (
    storageClassOf(volume) === storageClassOf(claim) &&
    volume.deleting === undefined &&
    (volume.spec?.volumeMode ?? 'Filesystem') === (claim.spec?.volumeMode ?? 'Filesystem') &&
    volume.spec?.volumeAttributesClassName === claim.spec?.volumeAttributesClassName &&
    capacityOf(volume) >= requestedBytes(claim)
  );
}

/** The volumes that a delayed claim could bind to, smallest first. One that is reserved for it is the only choice. */
export function candidateVolumes(view: View, claim: Claim): readonly PersistentVolume[] {
  const { selector, accessModes = [] } = claim.spec ?? {};
  const usable = smallestFirst(view.all('PersistentVolume')).filter(
    (volume) => (!volume.spec?.claimRef || isReservedFor(volume, claim)) && couldHold(volume, claim),
  );
  const reserved = usable.find((volume) => volume.spec?.claimRef);
  if (reserved) return [reserved];
  return usable.filter(
    (volume) =>
      volume.status?.phase === 'Available' &&
      (!selector || matchesSelector(selector, volume.labels)) &&
      accessModes.every((mode) => volume.spec?.accessModes?.includes(mode)),
  );
}
