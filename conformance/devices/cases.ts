import { Random } from '../generator/random.ts';

const API = 'resource.k8s.io/v1';
const [GPU, NIC] = ['gpu.example.com', 'nic.example.com'];
const [OWN, SIZE] = [`device.attributes["${GPU}"]`, `device.capacity["${GPU}"].memory`];
const EXTENDED = 'example.com/gpu';

const TAINTS = [
  { key: 'example.com/unhealthy', value: 'ecc', effect: 'NoSchedule' },
  { key: 'example.com/reserved', value: 'research', effect: 'NoSchedule' },
  { key: 'example.com/maintenance', effect: 'NoExecute' },
];

const TOLERATIONS = [
  ...TAINTS.map(({ key }) => ({ key, operator: 'Exists' })),
  { operator: 'Exists' },
  { operator: 'Exists', effect: 'NoSchedule' },
  { key: 'example.com/reserved', operator: 'Equal', value: 'research' },
  { key: 'example.com/reserved', operator: 'Equal', value: 'sales' },
];

const SELECTORS = [
  `${OWN}.model == "large"`,
  `${OWN}.model in ["small", "medium"] && ${OWN}.index < 3`,
  `${OWN}.model.matches("^(m|l)[a-z]+$")`,
  `${OWN}.model.upperAscii().endsWith("LL")`,
  `${OWN}.firmware.isGreaterThan(semver("2.0.0-rc.2"))`,
  `${OWN}.firmware.major() == 2`,
  `has(${OWN}.ecc) && ${OWN}.ecc`,
  `!("ecc" in ${OWN}) || ${OWN}.index % 2 == 0`,
  `${OWN}.ecc`,
  `cel.bind(own, ${OWN}, ["small", "large"].exists(each, own.model == each))`,
  `"other.example.com" in device.attributes || size(device.attributes["other.example.com"]) == 0`,
  `device.attributes["example.com"].bus != "bus-0"`,
  `${SIZE}.compareTo(quantity("40Gi")) >= 0`,
  `${SIZE}.isLessThan(quantity("50G").add(1))`,
  `${SIZE} == quantity("16384Mi")`,
];

function cel(expression: string): object {
  return { cel: { expression } };
}

function object(kind: string, name: string, spec: object, status?: object): object {
  return { apiVersion: API, kind, metadata: { name }, spec, status };
}

function gpuOf(random: Random, index: number, isPartition: boolean): object {
  const [model, memory] = random.pick([
    ['small', '16Gi'],
    ['medium', '40Gi'],
    ['large', '80Gi'],
  ]);
  const share = { counterSet: 'card', counters: { slices: { value: String(random.between(1, 4)) } } };
  return {
    name: `gpu-${index}`,
    attributes: {
      model: { string: model },
      index: { int: index },
      firmware: { version: random.pick(['1.9.0', '2.0.0-rc.1', '2.0.0-rc.10', '2.0.0', '10.1.0']) },
      ecc: random.maybe(0.9, () => ({ bool: random.chance(0.6) })),
      'example.com/bus': { string: `bus-${random.between(0, 1)}` },
    },
    capacity: { memory: { value: memory } },
    taints: random.maybe(0.25, () => random.some(TAINTS, 1, 2)),
    consumesCounters: isPartition ? [share] : undefined,
  };
}

function sliceOf(driver: string, name: string, fields: object, generation = 2): object {
  const pool = { name, generation, resourceSliceCount: 1 };
  return object('ResourceSlice', `${name}-${generation}-${driver}`, { driver, pool, ...fields });
}

function wantedOf(random: Random): object {
  const deviceClassName = random.chance(0.01)
    ? 'absent'
    : random.pick(['gpu', 'gpu', 'gpu', 'big-gpu', 'nic']);
  return {
    deviceClassName,
    ...(random.chance(0.15) ? { allocationMode: 'All' } : { count: random.pick([1, 1, 1, 2, 2, 3]) }),
    selectors:
      deviceClassName === 'nic' ? undefined : random.some(SELECTORS, 0, random.pick([0, 1, 2])).map(cel),
    tolerations: random.some(TOLERATIONS, 0, 2),
  };
}

function claimOf(random: Random, name: string): object {
  const requests = random.times(1, random.pick([1, 1, 2]), (index) => ({
    name: `r${index}`,
    ...(random.chance(0.25)
      ? { firstAvailable: random.times(2, 3, (at) => ({ name: `s${at}`, ...wantedOf(random) })) }
      : { exactly: wantedOf(random) }),
  }));
  const constraints = random.maybe(0.25, () => [
    {
      matchAttribute: random.pick(['example.com/bus', `${GPU}/model`]),
      requests: random.maybe(0.3, () => ['r0']),
    },
  ]);
  return object('ResourceClaim', name, { devices: { requests, constraints } });
}

function heldClaim(node: string, device: string): object {
  const requests = [{ name: 'r0', exactly: { deviceClassName: 'gpu' } }];
  const matchFields = [{ key: 'metadata.name', operator: 'In', values: [node] }];
  const allocation = {
    devices: { results: [{ request: 'r0', driver: GPU, pool: node, device }] },
    nodeSelector: { nodeSelectorTerms: [{ matchFields }] },
  };
  return object('ResourceClaim', `held-${node}-${device}`, { devices: { requests } }, { allocation });
}

/** Nodes with cards of their own, and a rack's shared network cards. Some are held, and some tainted. */
export function randomDevices(seed: number, pods: number): object[] {
  const random = new Random(seed);
  const objects: object[] = [
    object('DeviceClass', 'gpu', {
      selectors: [cel(`device.driver == "${GPU}"`)],
      extendedResourceName: EXTENDED,
    }),
    object('DeviceClass', 'big-gpu', {
      selectors: [cel(`device.driver == "${GPU}"`), cel(`${SIZE}.isGreaterThan(quantity("20Gi"))`)],
    }),
    object('DeviceClass', 'nic', { selectors: [cel(`device.driver == "${NIC}"`)] }),
    sliceOf(NIC, 'rack-0', {
      nodeSelector: {
        nodeSelectorTerms: [{ matchExpressions: [{ key: 'rack', operator: 'In', values: ['0'] }] }],
      },
      devices: random.times(2, 3, (index) => ({
        name: `nic-${index}`,
        attributes: { 'example.com/bus': { string: `bus-${index % 2}` } },
      })),
    }),
    ...[
      { pool: 'node-2' },
      { driver: GPU, device: 'gpu-3' },
      { deviceClassName: 'big-gpu', pool: 'node-4' },
    ].map((deviceSelector, index) => ({
      ...object('DeviceTaintRule', `rule-${index}`, { deviceSelector, taint: random.pick(TAINTS) }),
      apiVersion: 'resource.k8s.io/v1alpha3',
    })),
  ];
  const held: string[] = [];
  for (let index = 0; index < 8; index++) {
    const nodeName = `node-${index}`;
    const hasPlugin = index === 0 && random.chance(0.5);
    const size = { cpu: '8', memory: '32Gi', pods: '110', [EXTENDED]: hasPlugin ? '2' : undefined };
    objects.push({
      apiVersion: 'v1',
      kind: 'Node',
      metadata: { name: nodeName, labels: { rack: String(index % 2) } },
      spec: { taints: random.maybe(0.3, () => [{ key: 'accelerator', effect: 'NoSchedule' }]) },
      status: { capacity: size, allocatable: size, conditions: [{ type: 'Ready', status: 'True' }] },
    });
    if (index === 0) continue;
    const isPartitioned = random.chance(0.25);
    const devices = random.times(1, 5, (at) => gpuOf(random, at, isPartitioned));
    const sharedCounters = isPartitioned
      ? [{ name: 'card', counters: { slices: { value: '6' } } }]
      : undefined;
    objects.push(sliceOf(GPU, nodeName, { nodeName, devices, sharedCounters }));
    if (random.chance(0.2))
      objects.push(sliceOf(GPU, nodeName, { nodeName, devices: [gpuOf(random, 9, false)] }, 1));
    for (const at of [...devices.keys()].filter(() => random.chance(0.2))) {
      objects.push(heldClaim(nodeName, `gpu-${at}`));
      held.push(`held-${nodeName}-gpu-${at}`);
    }
  }
  for (let index = 0; index < pods; index++) {
    const own = random.times(1, random.pick([1, 1, 1, 2]), (at) => `pod-${index}-${at}`);
    objects.push(...own.map((name) => claimOf(random, name)));
    const names = [...own, ...(random.chance(0.1) ? random.some(held, 1, 1) : [])];
    const limits = random.maybe(0.08, () => ({ [EXTENDED]: String(random.between(1, 3)) }));
    objects.push({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: `pod-${index}` },
      spec: {
        containers: [{ name: 'main', image: 'app:1', resources: { limits } }],
        resourceClaims: names.map((resourceClaimName, at) => ({ name: `c${at}`, resourceClaimName })),
        tolerations: random.maybe(0.6, () => [{ key: 'accelerator', operator: 'Exists' }]),
      },
    });
  }
  return objects;
}
