import { expect, test } from 'vitest';
import { node, pod } from '../../../testing/objects.ts';
import { blockersOf, claim, mounting, storageClass, volume } from '../testing/objects.ts';

const limited = (name, count) => [
  node(name),
  { kind: 'CSINode', metadata: { name }, spec: { drivers: [{ name: 'csi', allocatable: { count } }] } },
];
const bound = (name) => [claim(name, { volumeName: name }), volume(name)];
const user = pod('x', { node: 'a', ...mounting('held') });

test.each([
  [
    'a new volume may not pass the limit',
    mounting('data'),
    [...limited('a', 1), ...limited('b', 1), user, ...bound('held'), ...bound('data')],
    { a: ['volume-limit'], b: [] },
  ],
  [
    'a volume that is there already is not new',
    mounting('held'),
    [...limited('a', 1), user, ...bound('held')],
    { a: [] },
  ],
  [
    'a claim with no volume counts against its provisioner',
    mounting('data'),
    [...limited('a', 0), claim('data'), storageClass('csi')],
    { a: ['volume-limit'] },
  ],
])('%s', (_, spec, objects, expected) => {
  expect(blockersOf(spec, objects)).toEqual(expected);
});

test.each([
  ['1.35.0', { portworxVolume: { volumeID: 'v' } }, { migrated: ['volume-limit'], other: [] }],
  ['1.36.0', { portworxVolume: { volumeID: 'v' } }, { migrated: ['volume-limit'], other: ['volume-limit'] }],
  ['1.36.0', { vsphereVolume: { volumePath: 'v' } }, { migrated: [], other: [] }],
])('on %s, the in-tree volume %j gets %j', (kubernetesVersion, source, expected) => {
  const drivers = ['pxd.portworx.com', 'csi.vsphere.vmware.com'].map((name) => ({
    name,
    allocatable: { count: 0 },
  }));
  const annotations = {
    'storage.alpha.kubernetes.io/migrated-plugins':
      'kubernetes.io/portworx-volume,kubernetes.io/vsphere-volume',
  };
  const objects = [
    node('migrated'),
    node('other'),
    { kind: 'CSINode', metadata: { name: 'migrated', annotations }, spec: { drivers } },
    { kind: 'CSINode', metadata: { name: 'other' }, spec: { drivers } },
  ];
  expect(blockersOf({ volumes: [{ name: 'data', ...source }] }, objects, { kubernetesVersion })).toEqual(
    expected,
  );
});
