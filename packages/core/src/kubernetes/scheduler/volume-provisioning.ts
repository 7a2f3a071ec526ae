import type { View } from '../../cluster/view.ts';
import { nameKey } from '../../model/object.ts';
import { parseAmount } from '../../model/quantity.ts';
import type { Node, Plain } from '../../model/records.ts';
import { matchesSelector } from '../../model/selectors/label-selector.ts';
import type { Blocker } from './blocker.ts';
import { requestedBytes, storageClassOf, type Claim } from './claims.ts';
import { unread, type Gap } from './gap.ts';

type StorageClass = Plain<'StorageClass'>;
type Capacity = Plain<'CSIStorageCapacity'>;

export interface Provisioning {
  /** Why no volume can be made for the claim on this node. */
  readonly test: (node: Node) => Blocker | undefined;
  /** The free bytes of the storage that would hold it there, where the driver reports them. */
  readonly freeOn?: (node: Node) => number | undefined;
  readonly notChecked?: Gap;
}

function allowsNode({ allowedTopologies }: StorageClass, node: Node): boolean {
  return (
    allowedTopologies?.some(({ matchLabelExpressions }) =>
      matchLabelExpressions?.every(({ key = '', values = [] }) =>
        values.some((value) => value === node.labels[key]),
      ),
    ) ?? true
  );
}

function placesWithRoom(all: ReadonlyMap<string, Capacity>, storageClass: string, bytes: number): Capacity[] {
  return [...all.values()].filter(({ storageClassName, maximumVolumeSize, capacity }) => {
    const limit = maximumVolumeSize ?? capacity;
    return storageClassName === storageClass && limit !== undefined && parseAmount('storage', limit) >= bytes;
  });
}

export function prepareProvisioning(view: View, claim: Claim, storageClass: StorageClass): Provisioning {
  const names = { claim: claim.name, storageClass: storageClass.name };
  const { provisioner = 'kubernetes.io/no-provisioner' } = storageClass;
  if (provisioner === 'kubernetes.io/no-provisioner') {
    const none: Blocker = { type: 'no-volume', ...names, why: 'no-provisioner' };
    return { test: () => none };
  }
  const bytes = requestedBytes(claim);
  const outside: Blocker = { type: 'no-volume', ...names, why: 'topology' };
  const full: Blocker = { type: 'no-storage-capacity', ...names, bytes };
  const driver = view.get('CSIDriver', provisioner);
  const tracksCapacity = driver?.spec?.storageCapacity ?? false;
  const needed = tracksCapacity ? 'CSIStorageCapacity' : 'CSIDriver';
  const isKnown = view.isComplete(needed) || (driver !== undefined && !tracksCapacity);
  const places =
    tracksCapacity && isKnown
      ? placesWithRoom(view.all('CSIStorageCapacity'), storageClass.name, bytes)
      : undefined;
  return {
    test(node) {
      if (!allowsNode(storageClass, node)) return outside;
      return places?.some((place) => matchesSelector(place.nodeTopology, node.labels)) === false
        ? full
        : undefined;
    },
    freeOn(node) {
      const place = places?.find(({ nodeTopology }) => matchesSelector(nodeTopology, node.labels));
      return place && parseAmount('storage', place.capacity ?? '0');
    },
    notChecked: isKnown ? undefined : unread(needed, 'free-storage'),
  };
}

/** The capacities that a driver would report once it has made volumes for these claims. Only the changed ones. */
export function withStorageTaken(view: View, claims: readonly Claim[], node: Node): Capacity[] {
  const all = new Map(claims.length > 0 ? view.all('CSIStorageCapacity') : []);
  return claims.flatMap((claim) => {
    const bytes = requestedBytes(claim);
    const place = placesWithRoom(all, storageClassOf(claim), bytes).find(({ nodeTopology }) =>
      matchesSelector(nodeTopology, node.labels),
    );
    if (place?.capacity === undefined) return [];
    const left = Math.max(0, parseAmount('storage', place.capacity) - bytes);
    const largest = Math.min(left, parseAmount('storage', place.maximumVolumeSize ?? place.capacity));
    const changed = { ...place, capacity: String(left), maximumVolumeSize: String(largest) };
    all.set(nameKey(place.namespace, place.name), changed);
    return [changed];
  });
}
