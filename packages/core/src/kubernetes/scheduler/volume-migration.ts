import type { View } from '../../cluster/view.ts';
import type { Volume } from '../../model/records.ts';
import type { NodeSelectorTerm } from '../../model/selector.ts';
import type { PersistentVolume } from './claims.ts';
import { termsOf } from './volume-matching.ts';

/** An in-tree volume plugin, and the CSI driver that takes its place on a node that has migrated it. */
export interface Migration {
  readonly plugin: string;
  readonly driver: string;
  /** Absent where a migrated volume keeps its node affinity as it is. */
  readonly zoneKey?: string;
}

const EBS: Migration = {
  plugin: 'kubernetes.io/aws-ebs',
  driver: 'ebs.csi.aws.com',
  zoneKey: 'topology.ebs.csi.aws.com/zone',
};
const GCE: Migration = {
  plugin: 'kubernetes.io/gce-pd',
  driver: 'pd.csi.storage.gke.io',
  zoneKey: 'topology.gke.io/zone',
};
const CINDER: Migration = {
  plugin: 'kubernetes.io/cinder',
  driver: 'cinder.csi.openstack.org',
  zoneKey: 'topology.cinder.csi.openstack.org/zone',
};
const AZURE: Migration = { plugin: 'kubernetes.io/azure-disk', driver: 'disk.csi.azure.com' };
export const PORTWORX: Migration = { plugin: 'kubernetes.io/portworx-volume', driver: 'pxd.portworx.com' };

const ZONE_KEYS = ['topology.kubernetes.io/zone', 'failure-domain.beta.kubernetes.io/zone'];

/** vSphere and Azure File volumes have migrated too, but the scheduler leaves them as they are. */
export function migrationOfPlugin(name: string): Migration | undefined {
  return [EBS, GCE, CINDER, AZURE, PORTWORX].find(({ plugin }) => plugin === name);
}

export function inTreeDisk(
  source: Pick<
    Volume,
    'awsElasticBlockStore' | 'gcePersistentDisk' | 'cinder' | 'azureDisk' | 'portworxVolume'
  >,
): (Migration & { readonly handle: string }) | undefined {
  const { awsElasticBlockStore: ebs, gcePersistentDisk: gce, cinder, azureDisk, portworxVolume } = source;
  if (ebs) return { ...EBS, handle: ebs.volumeID?.split('/').at(-1) ?? '' };
  if (cinder) return { ...CINDER, handle: cinder.volumeID ?? '' };
  if (azureDisk) return { ...AZURE, handle: azureDisk.diskURI ?? '' };
  if (portworxVolume) return { ...PORTWORX, handle: portworxVolume.volumeID ?? '' };
  return gce && { ...GCE, handle: gce.pdName ?? '' };
}

export function hasMigrated(view: View, nodeName: string, plugin: string): boolean {
  const plugins = view.get('CSINode', nodeName)?.annotations['storage.alpha.kubernetes.io/migrated-plugins'];
  return plugins?.split(',').includes(plugin) ?? false;
}

/** A migrated volume's zone, from its node affinity or else its labels, becomes a demand for the driver's own label. */
export function migratedTerms(
  volume: PersistentVolume,
  { zoneKey }: Migration,
): readonly NodeSelectorTerm[] | undefined {
  const terms = termsOf(volume);
  const required = ZONE_KEYS.find((key) =>
    terms?.some((term) => term.matchExpressions?.some((each) => each.key === key)),
  );
  const written = required ?? ZONE_KEYS.find((key) => key in volume.labels);
  if (written === undefined || zoneKey === undefined) return terms;
  const renamed: Readonly<Record<string, string>> = {
    [written]: zoneKey,
    ...(written !== ZONE_KEYS[0] && {
      'failure-domain.beta.kubernetes.io/region': 'topology.kubernetes.io/region',
    }),
  };
  const added = required
    ? []
    : [{ key: zoneKey, operator: 'In', values: volume.labels[written]?.split('__') }];
  return (terms ?? [{}]).map(({ matchExpressions = [] }: NodeSelectorTerm) => ({
    matchExpressions: [
      ...matchExpressions.map((each) => ({
        ...each,
        key: Object.hasOwn(renamed, each.key) ? (renamed[each.key] ?? '') : each.key,
      })),
      ...added,
    ],
  }));
}
