import type { Pod, Volume } from '../../../model/records.ts';
import type { Blocker } from '../blocker.ts';
import { mountsOf, notFound } from '../claims.ts';
import { unlessEmpty, type Filter, type Plugin, type Prepared } from '../plugin.ts';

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

function mountsClaim({ volumes }: Pod, name: string): boolean {
  return volumes.some((volume) => volume.persistentVolumeClaim?.claimName === name);
}

const filter: Filter = {
  reads: { pod: ['volumes', 'mounts'], kinds: ['PersistentVolumeClaim'] },
  prepare(pod, view) {
    if (pod.volumes.length === 0) return {};
    const disks = pod.volumes.filter(
      (each) => each.awsElasticBlockStore ?? each.gcePersistentDisk ?? each.iscsi ?? each.rbd,
    );
    const mounts = mountsOf(view, pod).filter(({ volume }) => volume.persistentVolumeClaim);
    const missing = mounts.find(({ claim, unknown }) => !claim && !unknown)?.name;
    // A ReadWriteOncePod claim that any placed pod uses fails every node.
    const exclusive = mounts
      .filter(({ claim }) => claim?.spec?.accessModes?.includes('ReadWriteOncePod'))
      .map(({ name }) => {
        const users = view.podIndexes.byClaim.get(`${pod.namespace}/${name}`);
        return { name, holders: new Set(users.filter((other) => mountsClaim(other, name))) };
      });
    const test: Prepared['test'] = ({ pods }) => {
      const blockers: Blocker[] = [];
      for (const disk of disks) {
        const holder = pods.find(({ volumes }) => volumes.some((other) => clash(disk, other)));
        if (holder) blockers.push({ type: 'disk-in-use', volume: disk.name ?? '', holder });
      }
      for (const {
        name,
        holders: [holder],
      } of exclusive)
        if (holder) blockers.push({ type: 'claim-in-use', claim: name, holder });
      return unlessEmpty(blockers);
    };
    const update: Prepared['update'] = ({ pod: other, count }) => {
      const used = exclusive.filter(
        ({ name }) => other.namespace === pod.namespace && mountsClaim(other, name),
      );
      for (const { holders } of used) holders[count > 0 ? 'add' : 'delete'](other);
      if (used.length === 0) return 'none';
      return count > 0 ? 'closes' : 'opens';
    };
    return {
      // With no disk and no holder the scheduler skips this filter, so a nominated pod's claim does not count.
      test: disks.length > 0 || exclusive.some(({ holders }) => holders.size > 0) ? test : undefined,
      update: exclusive.length > 0 ? update : undefined,
      rejection:
        missing === undefined
          ? undefined
          : { type: 'claim-missing', claim: missing, message: notFound('persistentvolumeclaim', missing) },
    };
  },
};

export const volumeRestrictions: Plugin = { name: 'VolumeRestrictions', filter };
