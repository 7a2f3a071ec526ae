import type { Random } from './random.ts';
import {
  BETA_ZONE,
  DELETED,
  DRIVER,
  HOSTNAME,
  IN_TREE,
  object,
  TRACKED_DRIVER,
  ZONE,
  ZONES,
  type Json,
} from './vocabulary.ts';

const API = 'storage.k8s.io/v1';
const BOUND = { 'pv.kubernetes.io/bind-completed': 'yes' };
const SIZES = ['1Gi', '5G', '10Gi'];

function needs(key: string, values: readonly string[]): Json {
  return { required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: 'In', values }] }] } };
}

/** Makes the volumes of pods, and with them the claims, volumes and classes that they refer to. */
export class Storage {
  readonly objects: Json[] = [];
  readonly #random: Random;
  readonly #nodes: readonly string[];
  readonly #claims = new Map<string, string[]>();
  #serial = 0;

  constructor(random: Random, nodes: readonly string[]) {
    this.#random = random;
    this.#nodes = nodes;
    const delayed = (name: string, provisioner: string, rest: Json = {}): Json =>
      object(
        API,
        'StorageClass',
        { name },
        { provisioner, volumeBindingMode: 'WaitForFirstConsumer', ...rest },
      );
    const capacity = (zone: string): Json =>
      object(
        API,
        'CSIStorageCapacity',
        { name: zone, namespace: 'ops' },
        {
          storageClassName: 'tracked',
          nodeTopology: random.maybe(0.9, () => ({ matchLabels: { [ZONE]: zone } })),
          capacity: random.maybe(0.9, () => random.pick(SIZES)),
          maximumVolumeSize: random.maybe(0.3, () => random.pick(SIZES)),
        },
      );
    this.objects.push(
      object(API, 'StorageClass', { name: 'now' }, { provisioner: DRIVER }),
      delayed('later', DRIVER),
      delayed('in-tree', random.pick(IN_TREE).plugin),
      delayed('zonal', DRIVER, {
        allowedTopologies: [{ matchLabelExpressions: [{ key: ZONE, values: random.some(ZONES, 1, 2) }] }],
      }),
      delayed('static', 'kubernetes.io/no-provisioner'),
      delayed('tracked', TRACKED_DRIVER),
      object(API, 'CSIDriver', { name: TRACKED_DRIVER }, { spec: { storageCapacity: true } }),
      ...ZONES.map(capacity),
    );
    random.times(4, 10, (index) => this.#addStaticVolume(`static-${index}`));
  }

  #addStaticVolume(name: string, claimRef?: Json): void {
    const random = this.#random;
    const spec = {
      storageClassName: random.chance(0.85) ? 'static' : 'zonal',
      // Sizes differ, because the scheduler picks at random among equal ones.
      capacity: { storage: `${random.pick([1024, 6000, 11_000]) + ++this.#serial}Mi` },
      accessModes: random.some(['ReadWriteOnce', 'ReadWriteMany'], 1, 2),
      volumeMode: random.maybe(0.1, () => 'Block'),
      local: { path: '/mnt/disk' },
      nodeAffinity: needs(HOSTNAME, random.some(this.#nodes, 1, 3)),
      claimRef,
    };
    const status = { phase: random.chance(0.85) ? 'Available' : 'Released' };
    this.objects.push(
      object(
        'v1',
        'PersistentVolume',
        { name, labels: { disk: random.pick(['ssd', 'hdd']) } },
        { spec, status },
      ),
    );
  }

  #addBoundVolume(name: string, namespace: string): void {
    const random = this.#random;
    const isInTree = random.chance(0.3);
    const spec = {
      capacity: { storage: '10Gi' },
      accessModes: ['ReadWriteOnce'],
      claimRef: { namespace, name },
      ...(isInTree ? random.pick(IN_TREE).source(name) : { csi: { driver: DRIVER, volumeHandle: name } }),
      nodeAffinity: random.maybe(0.4, () => needs(ZONE, random.some(ZONES, 1, 2))),
    };
    const labels = random.maybe(0.35, () => ({
      [random.pick([ZONE, BETA_ZONE])]: random.some(ZONES, 1, 2).join('__'),
    }));
    this.objects.push(
      object('v1', 'PersistentVolume', { name, labels }, { spec, status: { phase: 'Bound' } }),
    );
    if (!random.chance(0.15)) return;
    const attachment = {
      attacher: DRIVER,
      nodeName: random.pick(this.#nodes),
      source: { persistentVolumeName: name },
    };
    this.objects.push(object(API, 'VolumeAttachment', { name }, { spec: attachment }));
  }

  #addClaim(name: string, namespace: string, extra: Json = {}): void {
    const random = this.#random;
    const isEphemeral = 'ownerReferences' in extra;
    const base = {
      accessModes: [random.chance(0.25) ? 'ReadWriteOncePod' : 'ReadWriteOnce'],
      resources: { requests: { storage: random.pick(SIZES) } },
    };
    const metadata = { name, namespace, deletionTimestamp: random.maybe(0.02, () => DELETED), ...extra };
    const add = (annotations: Json | undefined, spec: Json, phase: string): void => {
      this.objects.push(
        object(
          'v1',
          'PersistentVolumeClaim',
          { ...metadata, annotations },
          { spec: { ...base, ...spec }, status: { phase } },
        ),
      );
    };
    if (random.chance(0.55)) {
      if (random.chance(isEphemeral ? 0.6 : 0.95)) this.#addBoundVolume(name, namespace);
      add(
        random.maybe(0.97, () => BOUND),
        { volumeName: name, storageClassName: 'later' },
        random.chance(0.03) ? 'Lost' : 'Bound',
      );
      return;
    }
    const storageClassName = random.chance(0.1)
      ? random.pick(['now', 'missing', undefined])
      : random.pick(['later', 'in-tree', 'zonal', 'static', 'static', 'tracked']);
    if (storageClassName === 'static' && random.chance(0.15))
      this.#addStaticVolume(`for-${name}`, { namespace, name });
    const selected = random.maybe(0.1, () => ({
      'volume.kubernetes.io/selected-node': random.pick(this.#nodes),
    }));
    add(
      selected,
      { storageClassName, selector: random.maybe(0.15, () => ({ matchLabels: { disk: 'ssd' } })) },
      'Pending',
    );
  }

  #claimName(namespace: string): string {
    const known = this.#claims.get(namespace) ?? [];
    if (known.length > 0 && this.#random.chance(0.3)) return this.#random.pick(known.slice(0, 8));
    const name = `claim-${++this.#serial}`;
    if (this.#random.chance(0.04)) return name;
    this.#addClaim(name, namespace);
    this.#claims.set(namespace, [...known, name]);
    return name;
  }

  #inlineDisk(): Json {
    const readOnly = this.#random.chance(0.5);
    return this.#random.pick<Json>([
      { gcePersistentDisk: { pdName: 'shared', readOnly } },
      { awsElasticBlockStore: { volumeID: 'vol-shared', readOnly } },
      this.#random.pick(IN_TREE).source('common'),
      { iscsi: { targetPortal: 'portal.example', iqn: 'iqn.2026-01.example:disk', lun: 0, readOnly } },
      { rbd: { monitors: this.#random.some(['m1', 'm2'], 1, 2), image: 'shared', readOnly } },
    ]);
  }

  #ephemeral(claim: string, namespace: string, pod: string): Json {
    // A pod whose claim is not its own is never placed.
    const owner = pod.startsWith('pending') && this.#random.chance(0.1) ? 'another' : pod;
    const ownerReferences = [{ apiVersion: 'v1', kind: 'Pod', name: owner, controller: true }];
    if (this.#random.chance(0.85)) this.#addClaim(claim, namespace, { ownerReferences });
    return {
      volumeClaimTemplate: {
        spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
      },
    };
  }

  /** `pod` is the name of the one pod that will have them, which allows ephemeral volumes. */
  volumes(namespace: string, pod?: string): Json[] {
    return this.#random.times(1, 2, (index) => {
      const name = `volume-${index}`;
      if (this.#random.chance(0.25)) return { name, ...this.#inlineDisk() };
      if (pod && this.#random.chance(0.15))
        return { name, ephemeral: this.#ephemeral(`${pod}-${name}`, namespace, pod) };
      return { name, persistentVolumeClaim: { claimName: this.#claimName(namespace) } };
    });
  }
}
