import { Random } from '../generator/random.ts';
import { object, type Json } from '../generator/vocabulary.ts';

const HOST = 'kubernetes.io/hostname';
const ZONE = 'topology.kubernetes.io/zone';
const GROUP = 'example.com/group';
const WORKLOADS_EACH = 10;

const PRIORITIES = [
  { name: 'batch', value: -5 },
  { name: 'ordinary', value: 0 },
  { name: 'important', value: 500 },
  { name: 'patient', value: 700, preemptionPolicy: 'Never' },
  { name: 'vital', value: 9000 },
];

export const PRIORITY_CLASSES = PRIORITIES.map(({ name, ...fields }) =>
  object('scheduling.k8s.io/v1', 'PriorityClass', { name }, fields),
);

/** A nearly full cluster of its own: a namespace, and nodes that only its pods select. */
export interface Group {
  readonly namespace: string;
  readonly action: 'taint' | 'lose' | 'drain';
  readonly targets: readonly string[];
  readonly replicas: ReadonlyMap<string, number>;
  readonly objects: readonly Json[];
}

interface Host {
  readonly name: string;
  readonly zone: string;
  readonly size: readonly [millicores: number, mebibytes: number];
  free: readonly [number, number];
}

function nodeOf(namespace: string, { name, zone, size: [cpu, memory] }: Host): Json {
  const allocatable = { cpu: `${cpu}m`, memory: `${memory}Mi`, pods: '30' };
  const status = { allocatable, capacity: allocatable, conditions: [{ type: 'Ready', status: 'True' }] };
  return object(
    'v1',
    'Node',
    { name, labels: { [HOST]: name, [ZONE]: zone, [GROUP]: namespace } },
    { status },
  );
}

function randomRule(random: Random, app: string, zone: string): Json {
  const labelSelector = { matchLabels: { app } };
  const term = { labelSelector, topologyKey: HOST };
  const spread = { maxSkew: random.between(1, 2), topologyKey: ZONE, labelSelector };
  return random.pick<Json>([
    {},
    {},
    {},
    { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } },
    { topologySpreadConstraints: [{ ...spread, whenUnsatisfiable: 'DoNotSchedule' }] },
    { topologySpreadConstraints: [{ ...spread, whenUnsatisfiable: 'ScheduleAnyway' }] },
    { nodeSelector: { [ZONE]: zone } },
  ]);
}

/** A ReplicaSet with as many running pods as there is room for, which its controller adopts. */
function randomWorkload(random: Random, namespace: string, name: string, hosts: readonly Host[]): Json[] {
  const [cpu, memory] = [random.pick([250, 500, 1000, 1500]), random.pick([256, 512, 2048])];
  const { zone } = random.pick(hosts);
  const rule = randomRule(random, name, zone);
  const spec = {
    ...rule,
    nodeSelector: { [GROUP]: namespace, ...(rule.nodeSelector !== undefined && { [ZONE]: zone }) },
    priorityClassName: random.pick(PRIORITIES).name,
    containers: [
      { name: 'main', image: 'app:1', resources: { requests: { cpu: `${cpu}m`, memory: `${memory}Mi` } } },
    ],
  };
  const labels = { app: name };
  const status = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] };
  const pods = random.some(hosts, 3, hosts.length).flatMap((host, index) => {
    const [freeCpu, freeMemory] = host.free;
    if (cpu > freeCpu || memory > freeMemory || (rule.nodeSelector && host.zone !== zone)) return [];
    host.free = [freeCpu - cpu, freeMemory - memory];
    const metadata = { name: `${name}-${index}`, namespace, labels };
    return [object('v1', 'Pod', metadata, { spec: { ...spec, nodeName: host.name }, status })];
  });
  const selector = { matchLabels: labels };
  const template = { metadata: { labels }, spec };
  const limit = random.chance(0.1)
    ? { minAvailable: pods.length }
    : random.pick([{ maxUnavailable: 1 }, { maxUnavailable: 2 }, { minAvailable: '50%' }]);
  return [
    object(
      'apps/v1',
      'ReplicaSet',
      { name, namespace },
      { spec: { replicas: pods.length, selector, template } },
    ),
    ...pods,
    ...(random.chance(0.3)
      ? [object('policy/v1', 'PodDisruptionBudget', { name, namespace }, { spec: { selector, ...limit } })]
      : []),
  ];
}

function randomGroup(random: Random, namespace: string, action: Group['action']): Group {
  const hosts = random.times(6, 9, (index): Host => {
    const size = [random.pick([4000, 6000, 8000]), random.pick([8192, 12_288])] as const;
    return { name: `${namespace}-node-${index}`, zone: `zone-${index % 3}`, size, free: size };
  });
  const workloads = Array.from({ length: WORKLOADS_EACH }, (_, index) => `app-${index}`).map(
    (name) => [name, randomWorkload(random, namespace, name, hosts)] as const,
  );
  const podsAmong = (objects: readonly Json[]): number => objects.filter(({ kind }) => kind === 'Pod').length;
  return {
    namespace,
    action,
    targets: random.some(hosts, 1, 2).map(({ name }) => name),
    replicas: new Map(workloads.map(([name, objects]) => [name, podsAmong(objects)])),
    objects: [
      ...hosts.map((host) => nodeOf(namespace, host)),
      ...workloads.flatMap(([, objects]) => objects),
    ],
  };
}

const ACTIONS = ['taint', 'drain', 'taint', 'lose', 'taint'] as const;

export function randomGroups(seed: number, count: number): Group[] {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, index) =>
    randomGroup(random, `group-${index}`, ACTIONS[index % ACTIONS.length] ?? 'taint'),
  );
}
