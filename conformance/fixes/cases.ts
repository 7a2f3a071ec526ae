import { Random } from '../generator/random.ts';
import type { Manifest } from '../rollout/cases.ts';

/** One workload with a namespace and nodes of its own, and the advice that is followed for it. */
export interface FixCase {
  readonly namespace: string;
  readonly advice: 'best fix' | 'dedicate guide' | 'control-plane guide';
  readonly surroundings: readonly object[];
  readonly manifest: Manifest;
  /** A merge patch that is applied once the workload has settled. */
  readonly later: object | undefined;
  /** Those that the dedicate guide is given. */
  readonly chosen: readonly string[];
}

/** No fix drops a selector on this label, so it keeps each case on its own nodes. */
const OWN = 'kubernetes.io/arch';
const HOST = 'kubernetes.io/hostname';
const LABELS = { app: 'app' };
const RESERVED = { key: 'reserved', value: 'others', effect: 'NoSchedule' };
const MASTER = { key: 'node-role.kubernetes.io/master', effect: 'NoSchedule' };

const KINDS = [
  'Deployment',
  'Deployment',
  'Deployment',
  'StatefulSet',
  'StatefulSet',
  'ReplicaSet',
  'CronJob',
  'DaemonSet',
];
const APART = {
  podAntiAffinity: {
    requiredDuringSchedulingIgnoredDuringExecution: [
      { labelSelector: { matchLabels: LABELS }, topologyKey: HOST },
    ],
  },
};

function nodeOf(namespace: string, name: string, spec: object): object {
  const allocatable = { cpu: '4', memory: '16Gi', pods: '110' };
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels: { [HOST]: name, [OWN]: namespace, disk: 'premium' } },
    spec,
    status: { allocatable, capacity: allocatable, conditions: [{ type: 'Ready', status: 'True' }] },
  };
}

function namespaceOf(random: Random, namespace: string): object[] {
  const allowed = ['not-ready', 'unreachable', 'memory-pressure'].map((name) => ({
    key: `node.kubernetes.io/${name}`,
    operator: 'Exists',
  }));
  const annotations = {
    'scheduler.alpha.kubernetes.io/tolerationsWhitelist': random.maybe(0.1, () => JSON.stringify(allowed)),
  };
  const range = {
    apiVersion: 'v1',
    kind: 'LimitRange',
    metadata: { name: 'floor', namespace },
    spec: { limits: [{ type: 'Container', min: { cpu: '1' } }] },
  };
  return [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace, annotations } },
    ...(random.chance(0.2) ? [range] : []),
  ];
}

function manifestOf(
  random: Random,
  kind: string,
  namespace: string,
  replicas: number,
  podSpec: object,
): Manifest {
  const metadata = { name: 'app', namespace };
  const template = { metadata: { labels: LABELS }, spec: podSpec };
  if (kind === 'CronJob') {
    const spec = {
      parallelism: replicas,
      template: { ...template, spec: { ...podSpec, restartPolicy: 'Never' } },
    };
    // It is started by hand.
    return {
      apiVersion: 'batch/v1',
      kind,
      metadata,
      spec: { schedule: '0 0 29 2 *', jobTemplate: { spec } },
    };
  }
  const surging = { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } };
  const own = {
    Deployment: { replicas, strategy: random.pick([undefined, undefined, surging, { type: 'Recreate' }]) },
    StatefulSet: {
      replicas,
      serviceName: 'app',
      podManagementPolicy: random.pick(['OrderedReady', 'Parallel']),
    },
    DaemonSet: { updateStrategy: random.pick([undefined, surging, { type: 'OnDelete' }]) },
  }[kind] ?? { replicas };
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata,
    spec: { selector: { matchLabels: LABELS }, template, ...own },
  };
}

/** A restart, a pause, or a mended template that its Pending pods never get. */
function laterFor(random: Random, kind: string): object | undefined {
  const restarted = { template: { metadata: { annotations: { restarted: 'now' } } } };
  const mended = { template: { spec: { tolerations: [RESERVED] } } };
  if (kind === 'Deployment')
    return random.pick([undefined, restarted, { paused: true }, { paused: true, ...mended }]);
  return random.maybe(0.3, () => (kind === 'CronJob' ? { jobTemplate: { spec: mended } } : mended));
}

function randomCase(random: Random, namespace: string): FixCase {
  const advice = random.pick([
    'best fix',
    'best fix',
    'best fix',
    'best fix',
    'dedicate guide',
    'control-plane guide',
  ] as const);
  const isFix = advice === 'best fix';
  const kind = random.pick(isFix ? KINDS : ['Deployment', 'Deployment', 'StatefulSet']);
  const names = random.times(2, 4, (index) => `${namespace}-${index}`);
  const taints = advice === 'control-plane guide' ? [MASTER] : undefined;
  const specs = isFix
    ? [{}, {}, { taints: [RESERVED] }, { taints: [RESERVED] }, { unschedulable: true }]
    : [{ taints }];
  const podSpec = {
    nodeSelector: { [OWN]: namespace, disk: random.maybe(isFix ? 0.15 : 0, () => 'premuim') },
    tolerations: taints,
    affinity: random.maybe(kind === 'DaemonSet' ? 0 : 0.5, () => APART),
    containers: [
      {
        name: 'main',
        image: 'app:1',
        resources: { requests: { cpu: random.pick(['1', '2', '2500m', '3500m']) } },
      },
    ],
  };
  const replicas = names.length - random.pick([0, 0, 1]) + random.pick(isFix ? [0, 0, 0, 2] : [0]);
  const later = isFix ? laterFor(random, kind) : undefined;
  return {
    namespace,
    advice,
    surroundings: [
      ...namespaceOf(random, namespace),
      ...names.map((name) => nodeOf(namespace, name, random.pick<object>(specs))),
    ],
    manifest: manifestOf(random, kind, namespace, replicas, podSpec),
    later: later && { spec: later },
    chosen: random.some(names, names.length - 1, names.length),
  };
}

export function randomCases(seed: number, count: number): FixCase[] {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, index) => randomCase(random, `team-${index}`));
}
