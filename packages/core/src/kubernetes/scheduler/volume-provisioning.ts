import type { View } from '../../cluster/view.ts';
import { parseAmount } from '../../model/quantity.ts';
import type { Node, Plain } from '../../model/records.ts';
import type { LabelSelector } from '../../model/selector.ts';
import { matchesSelector } from '../../model/selectors/label-selector.ts';
import type { Blocker } from './blocker.ts';
import { requestedBytes, type Claim } from './claims.ts';
import { unread } from './unread.ts';

type StorageClass = Plain<'StorageClass'>;

export interface Provisioning {
  /** Why no volume can be made for the claim on this node. */
  readonly test: (node: Node) => Blocker | undefined;
  readonly notChecked?: string;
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

function placesWithRoom(view: View, storageClass: string, bytes: number): (LabelSelector | undefined)[] {
  return [...view.all('CSIStorageCapacity').values()]
    .filter(({ storageClassName, maximumVolumeSize, capacity }) => {
      const limit = maximumVolumeSize ?? capacity;
      return (
        storageClassName === storageClass && limit !== undefined && parseAmount('storage', limit) >= bytes
      );
    })
    .map(({ nodeTopology }) => nodeTopology);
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
  const places = tracksCapacity && isKnown ? placesWithRoom(view, storageClass.name, bytes) : undefined;
  return {
    test(node) {
      if (!allowsNode(storageClass, node)) return outside;
      return places?.some((place) => matchesSelector(place, node.labels)) === false ? full : undefined;
    },
    notChecked: isKnown ? undefined : unread(view, needed, 'Free storage'),
  };
}
