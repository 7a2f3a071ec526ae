import { Random } from './random.ts';
import { DRIVER, HOSTNAME, object, TRACKED_DRIVER, type Json } from './vocabulary.ts';

const API = 'storage.k8s.io/v1';
const CLASSES = { fast: TRACKED_DRIVER, slow: TRACKED_DRIVER, untracked: DRIVER };
const accessModes = ['ReadWriteOnce'];

/** A node, with what its driver reports of each class, and a few free volumes. */
function storageNode(random: Random, name: string): Json[] {
  const allocatable = { cpu: '64', memory: '256Gi', pods: '500' };
  const here = { matchExpressions: [{ key: HOSTNAME, operator: 'In', values: [name] }] };
  const reports = random.some(['fast', 'slow'], 1, 2).map((storageClassName) =>
    object(
      API,
      'CSIStorageCapacity',
      { name: `${name}-${storageClassName}`, namespace: 'default' },
      {
        storageClassName,
        nodeTopology: here,
        capacity: `${random.between(8, 60)}Gi`,
        maximumVolumeSize: random.maybe(0.3, () => '9Gi'),
      },
    ),
  );
  const volumes = random.times(0, 2, (index) => {
    const spec = {
      storageClassName: random.pick(Object.keys(CLASSES)),
      capacity: { storage: `${random.between(2000, 20_000)}Mi` },
      accessModes,
      local: { path: '/mnt/disk' },
      nodeAffinity: { required: { nodeSelectorTerms: [here] } },
    };
    return object(
      'v1',
      'PersistentVolume',
      { name: `${name}-${index}` },
      { spec, status: { phase: 'Available' } },
    );
  });
  const status = { allocatable, capacity: allocatable };
  return [object('v1', 'Node', { name, labels: { [HOSTNAME]: name } }, { status }), ...reports, ...volumes];
}

function claimingPod(random: Random, name: string): Json[] {
  const names = random.times(1, 3, (index) => `${name}-${index}`);
  const claims = names.map((claim) => {
    const spec = {
      storageClassName: random.pick(Object.keys(CLASSES)),
      accessModes,
      resources: { requests: { storage: `${random.between(500, 12_000)}Mi` } },
    };
    return object('v1', 'PersistentVolumeClaim', { name: claim }, { spec });
  });
  const volumes = names.map((claimName) => ({ name: claimName, persistentVolumeClaim: { claimName } }));
  return [
    ...claims,
    object('v1', 'Pod', { name }, { spec: { containers: [{ name: 'main', image: 'app:1' }], volumes } }),
  ];
}

/** Pods whose claims wait for them, among nodes with more and less storage free. */
export function randomFreeStorage(seed: number, pods: number): Json[] {
  const random = new Random(seed);
  return [
    object(API, 'CSIDriver', { name: TRACKED_DRIVER }, { spec: { storageCapacity: true } }),
    ...Object.entries(CLASSES).map(([name, provisioner]) =>
      object(API, 'StorageClass', { name }, { provisioner, volumeBindingMode: 'WaitForFirstConsumer' }),
    ),
    ...random.times(8, 12, (index) => storageNode(random, `node-${index}`)).flat(),
    ...Array.from({ length: pods }, (_, index) => claimingPod(random, `pod-${index}`)).flat(),
  ];
}
