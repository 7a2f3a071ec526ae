import { memoize } from '../../../base/memoize.ts';
import type { View } from '../../../cluster/view.ts';
import type { Plain, Pod } from '../../../model/records.ts';
import { releaseOf } from '../../releases.ts';
import type { Blocker } from '../blocker.ts';
import { mountsOf, storageClassOf, type Claim } from '../claims.ts';
import { unlessEmpty, type Filter, type Plugin } from '../plugin.ts';
import { unreadOf } from '../gap.ts';
import { hasMigrated, inTreeDisk, migrationOfPlugin, PORTWORX } from '../volume-migration.ts';

interface Disk {
  readonly driver: string;
  readonly handle: string;
  /** Of an in-tree volume. */
  readonly plugin?: string;
}

/** Only a Portworx volume waits for the node to say that it has migrated. */
function countsOn(view: View, nodeName: string, { plugin }: Disk): boolean {
  return (
    plugin !== PORTWORX.plugin ||
    releaseOf(view).countsPortworxEverywhere ||
    hasMigrated(view, nodeName, plugin)
  );
}

function diskOfClaim(view: View, claim: Claim): Disk | undefined {
  const volume = view.get('PersistentVolume', claim.spec?.volumeName ?? '');
  if (volume) {
    const { csi, ...source } = volume.spec ?? {};
    return csi ? { driver: csi.driver ?? '', handle: csi.volumeHandle ?? '' } : inTreeDisk(source);
  }
  // A claim with no volume yet counts against the driver that will make one.
  const driver = view.get('StorageClass', storageClassOf(claim))?.provisioner;
  if (driver === undefined) return undefined;
  return { driver, ...migrationOfPlugin(driver), handle: `claim:${claim.namespace}/${claim.name}` };
}

/** An in-tree volume counts against its CSI driver. */
function disksOf(view: View, pod: Pod): Disk[] {
  return [
    ...mountsOf(view, pod).flatMap(({ claim }) => (claim && diskOfClaim(view, claim)) ?? []),
    ...pod.volumes.flatMap((volume) => inTreeDisk(volume) ?? []),
  ];
}

/** Kept for as long as the claims, volumes and classes stay the same, across revisions and overlays. */
const disksByPods = memoize((_claims: object) =>
  memoize((_volumes: object) =>
    memoize((_classes: object) => new WeakMap<readonly Pod[], readonly Disk[]>()),
  ),
);

function podDisksOn(view: View): (pods: readonly Pod[]) => readonly Disk[] {
  const known = disksByPods(view.all('PersistentVolumeClaim'))(view.all('PersistentVolume'))(
    view.all('StorageClass'),
  );
  return (pods) => {
    let disks = known.get(pods);
    if (!disks)
      known.set(pods, (disks = pods.flatMap((pod) => (pod.volumes.length > 0 ? disksOf(view, pod) : []))));
    return disks;
  };
}

const attachmentsByNode = memoize((attachments: ReadonlyMap<string, Plain<'VolumeAttachment'>>) => {
  const byNode = new Map<string | undefined, Plain<'VolumeAttachment'>[]>();
  for (const each of attachments.values())
    byNode.set(each.spec?.nodeName, [...(byNode.get(each.spec?.nodeName) ?? []), each]);
  return byNode;
});

function attachedDisksOn(view: View, nodeName: string): Disk[] {
  if (!releaseOf(view).countsVolumeAttachments) return [];
  return (attachmentsByNode(view.all('VolumeAttachment')).get(nodeName) ?? []).flatMap(({ spec }) => {
    const csi = view.get('PersistentVolume', spec?.source?.persistentVolumeName ?? '')?.spec?.csi;
    return csi && spec?.attacher ? [{ driver: spec.attacher, handle: csi.volumeHandle ?? '' }] : [];
  });
}

/** The drivers that ask for pods to be kept from nodes without them. The field is stored only while its gate is on. */
function requiredDrivers(view: View, disks: readonly Disk[]): string[] {
  if (!view.isComplete('CSINode')) return [];
  return [...new Set(disks.map(({ driver }) => driver))].filter(
    (driver) => view.get('CSIDriver', driver)?.spec?.preventPodSchedulingIfMissing,
  );
}

const filter: Filter = {
  reads: {
    pod: ['volumes', 'mounts'],
    kinds: [
      'PersistentVolumeClaim',
      'PersistentVolume',
      'StorageClass',
      'CSINode',
      'CSIDriver',
      'VolumeAttachment',
    ],
  },
  prepare(pod, view) {
    const wanted = pod.volumes.length > 0 ? disksOf(view, pod) : [];
    if (wanted.length === 0) return {};
    const disksOn = podDisksOn(view);
    const required = requiredDrivers(view, wanted);
    return {
      test({ node, pods }) {
        const csiNode = view.get('CSINode', node.name);
        const missing = required.find(
          (driver) => !csiNode?.spec?.drivers?.some(({ name }) => name === driver),
        );
        if (missing !== undefined) return [{ type: 'driver-missing', driver: missing }];
        if (!csiNode?.spec?.drivers) return undefined;
        const blockers: Blocker[] = [];
        for (const { name: driver = '', allocatable } of csiNode.spec.drivers) {
          const limit = allocatable?.count;
          if (limit === undefined) continue;
          const handles = (disks: readonly Disk[]): string[] =>
            disks
              .filter((disk) => disk.driver === driver && countsOn(view, node.name, disk))
              .map((disk) => disk.handle);
          const used = handles(disksOn(pods));
          // A volume that a pod here already uses is not new. One that is merely still attached counts twice.
          const added = new Set(handles(wanted).filter((handle) => !used.includes(handle))).size;
          if (added === 0) continue;
          const attached = new Set([...used, ...handles(attachedDisksOn(view, node.name))]).size;
          if (attached + added > limit)
            blockers.push({ type: 'volume-limit', driver, attached, added, limit });
        }
        return unlessEmpty(blockers);
      },
      notChecked: unreadOf(
        view,
        view.all('CSINode').size > 0 ? ['CSINode', 'VolumeAttachment'] : ['CSINode'],
        'volume-limits',
      ),
    };
  },
};

export const nodeVolumeLimits: Plugin = { name: 'NodeVolumeLimits', filter };
