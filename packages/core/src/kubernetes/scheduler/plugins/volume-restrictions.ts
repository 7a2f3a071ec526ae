import type { Volume } from '../../../model/records.ts';
import type { Blocker } from '../blocker.ts';
import { mountsOf, notFound } from '../claims.ts';
import { unlessEmpty, type Filter } from '../filter.ts';

function bothReadOnly(a: { readonly readOnly?: true }, b: { readonly readOnly?: true }): boolean {
  return (a.readOnly && b.readOnly) ?? false;
}

/** Two pods may share an inline disk if both only read it, except an EBS volume. */
function clash(a: Volume, b: Volume): boolean {
  if (a.awsElasticBlockStore && b.awsElasticBlockStore)
    return a.awsElasticBlockStore.volumeID === b.awsElasticBlockStore.volumeID;
  if (a.gcePersistentDisk && b.gcePersistentDisk) {
    return (
      a.gcePersistentDisk.pdName === b.gcePersistentDisk.pdName &&
      !bothReadOnly(a.gcePersistentDisk, b.gcePersistentDisk)
    );
  }
  if (a.iscsi && b.iscsi) return a.iscsi.iqn === b.iscsi.iqn && !bothReadOnly(a.iscsi, b.iscsi);
  if (!a.rbd || !b.rbd) return false;
  const sharesMonitor = a.rbd.monitors?.some((monitor) => b.rbd?.monitors?.includes(monitor)) ?? false;
  const isSameImage = (a.rbd.pool ?? 'rbd') === (b.rbd.pool ?? 'rbd') && a.rbd.image === b.rbd.image;
  return sharesMonitor && isSameImage && !bothReadOnly(a.rbd, b.rbd);
}

export const volumeRestrictions: Filter = {
  name: 'VolumeRestrictions',
  prepare(pod, view) {
    if (pod.volumes.length === 0) return {};
    const disks = pod.volumes.filter(
      (each) => each.awsElasticBlockStore ?? each.gcePersistentDisk ?? each.iscsi ?? each.rbd,
    );
    const mounts = mountsOf(view, pod).filter(({ volume }) => volume.persistentVolumeClaim);
    const missing = mounts.find(({ claim, unknown }) => !claim && !unknown)?.name;
    // A ReadWriteOncePod claim that any placed pod uses fails every node.
    const taken = mounts.flatMap(({ name, claim }): Blocker[] => {
      if (!claim?.spec?.accessModes?.includes('ReadWriteOncePod')) return [];
      const holder = view.podIndexes.byClaim
        .get(`${pod.namespace}/${name}`)
        .find(({ volumes }) => volumes.some((volume) => volume.persistentVolumeClaim?.claimName === name));
      return holder ? [{ type: 'claim-in-use', claim: name, holder }] : [];
    });
    const disksInUse = (nodeName: string): Blocker[] =>
      disks.flatMap((disk): Blocker[] => {
        const holder = view
          .podsOn(nodeName)
          .find(({ volumes }) => volumes.some((other) => clash(disk, other)));
        return holder ? [{ type: 'disk-in-use', volume: disk.name ?? '', holder }] : [];
      });
    return {
      test:
        disks.length + taken.length > 0
          ? (node) => unlessEmpty([...disksInUse(node.name), ...taken])
          : undefined,
      rejection:
        missing === undefined
          ? undefined
          : { type: 'claim-missing', claim: missing, message: notFound('persistentvolumeclaim', missing) },
    };
  },
};
