import { Random } from '../generator/random.ts';

/** One workload with a namespace and nodes of its own, so that many share a control plane and no room. */
export interface RolloutCase {
  readonly namespace: string;
  /** Its nodes, its namespace's rules, and other teams' pods. */
  readonly surroundings: readonly object[];
  /** The release before, which need not be healthy. */
  readonly former: Manifest | undefined;
  readonly manifest: Manifest;
}

export interface Manifest {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly namespace: string };
  readonly spec: object;
}

export const PRIORITY_CLASS = {
  apiVersion: 'scheduling.k8s.io/v1',
  kind: 'PriorityClass',
  metadata: { name: 'urgent' },
  value: 1000,
};

const KINDS = [
  'Deployment',
  'Deployment',
  'Deployment',
  'Deployment',
  'StatefulSet',
  'StatefulSet',
  'DaemonSet',
  'Job',
];
const RESERVED = { key: 'reserved', effect: 'NoSchedule' };
const TOLERATION = { ...RESERVED, operator: 'Exists' };
const ZONE = 'topology.kubernetes.io/zone';
const HOST = 'kubernetes.io/hostname';
const LABELS = { app: 'app' };

function nodesFor(random: Random, namespace: string): object[] {
  const cpu = random.pick(['4', '4', '6']);
  return random
    .times(2, 4, (index) => `${namespace}-${index}`)
    .flatMap((name, index) => {
      const allocatable = { cpu, memory: '16Gi', pods: '110' };
      const node = {
        apiVersion: 'v1',
        kind: 'Node',
        metadata: { name, labels: { [HOST]: name, [ZONE]: `zone-${index % 3}`, team: namespace } },
        spec: { taints: random.maybe(0.15, () => [RESERVED]) },
        status: { allocatable, capacity: allocatable, conditions: [{ type: 'Ready', status: 'True' }] },
      };
      const resources = { requests: { cpu: random.pick(['500m', '1', '2']) } };
      const neighbour = {
        apiVersion: 'v1',
        kind: 'Pod',
        metadata: { name, namespace: 'kube-system' },
        spec: { nodeName: name, containers: [{ name: 'main', image: 'other:1', resources }] },
      };
      return random.chance(0.35) ? [node, neighbour] : [node];
    });
}

function rulesFor(random: Random, namespace: string): object[] {
  const rule = (kind: string, spec: object): object => ({
    apiVersion: 'v1',
    kind,
    metadata: { name: 'team', namespace },
    spec,
  });
  const annotations = {
    'scheduler.alpha.kubernetes.io/defaultTolerations': random.maybe(0.12, () =>
      JSON.stringify([TOLERATION]),
    ),
    'scheduler.alpha.kubernetes.io/node-selector': random.maybe(0.08, () => `${ZONE}=zone-0`),
  };
  const limits = [
    { default: { cpu: '2' }, defaultRequest: { cpu: '1' } },
    { max: { cpu: '2500m' } },
    { min: { cpu: '1' } },
  ];
  const hard = [
    { pods: `${random.between(2, 6)}` },
    { 'requests.cpu': `${random.between(3, 9)}` },
    { 'limits.cpu': '12' },
  ];
  const scopeSelector = {
    matchExpressions: [{ scopeName: 'PriorityClass', operator: 'In', values: ['urgent'] }],
  };
  return [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace, annotations } },
    random.maybe(0.15, () => rule('LimitRange', { limits: [{ type: 'Container', ...random.pick(limits) }] })),
    random.maybe(0.25, () =>
      rule('ResourceQuota', {
        hard: random.pick(hard),
        scopeSelector: random.maybe(0.2, () => scopeSelector),
      }),
    ),
  ].filter((each) => each !== undefined);
}

function placementFor(random: Random, kind: string): object {
  const term = { labelSelector: { matchLabels: LABELS }, topologyKey: random.pick([HOST, HOST, ZONE]) };
  const matchLabelKeys = random.maybe(kind === 'Deployment' ? 0.4 : 0, () => ['pod-template-hash']);
  const required = [{ ...term, matchLabelKeys }];
  const spread = [{ ...term, matchLabelKeys, maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' }];
  const rules = [
    { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: required } } },
    { topologySpreadConstraints: spread },
  ];
  return kind !== 'DaemonSet' && random.chance(0.35) ? random.pick(rules) : {};
}

function updatingFor(random: Random, kind: string): object {
  const rolling = (rollingUpdate: object): object => ({ type: 'RollingUpdate', rollingUpdate });
  const onDelete = { type: 'OnDelete' };
  if (kind === 'Deployment') {
    const [maxSurge, maxUnavailable] = random.pick([
      [0, 1],
      [1, 0],
      [1, 1],
      ['50%', '30%'],
      [0, '10%'],
      ['100%', 0],
    ]);
    const chosen = rolling({ maxSurge, maxUnavailable });
    return { strategy: random.pick([undefined, { type: 'Recreate' }, chosen, chosen]) };
  }
  if (kind === 'StatefulSet') {
    const updateStrategy = random.pick([
      undefined,
      undefined,
      onDelete,
      rolling({ partition: random.between(1, 2) }),
    ]);
    return {
      updateStrategy,
      serviceName: 'app',
      podManagementPolicy: random.pick(['OrderedReady', 'Parallel']),
    };
  }
  const strategies = [
    rolling({ maxSurge: random.pick([1, '50%']), maxUnavailable: 0 }),
    rolling({ maxUnavailable: '50%' }),
  ];
  return { updateStrategy: random.pick([undefined, onDelete, ...strategies]) };
}

function randomCase(random: Random, namespace: string): RolloutCase {
  const kind = random.pick(KINDS);
  const [placement, updating] = [placementFor(random, kind), updatingFor(random, kind)];
  const ports = random.maybe(0.1, () => [{ containerPort: 80, hostPort: 80 }]);
  const release = (
    image: string,
    replicas: number | undefined,
    cpus: readonly (string | undefined)[],
  ): Manifest => {
    const spec = {
      nodeSelector: { team: namespace },
      tolerations: random.maybe(0.5, () => [TOLERATION]),
      priorityClassName: random.maybe(0.2, () => PRIORITY_CLASS.metadata.name),
      containers: [{ name: 'main', image, ports, resources: { requests: { cpu: random.pick(cpus) } } }],
      restartPolicy: kind === 'Job' ? 'Never' : undefined,
      ...placement,
    };
    const template = { metadata: { labels: LABELS }, spec };
    const metadata = { name: 'app', namespace };
    if (kind === 'Job') {
      const completions = random.maybe(0.4, () => random.between(1, 6));
      return {
        apiVersion: 'batch/v1',
        kind,
        metadata,
        spec: { parallelism: replicas, completions, template },
      };
    }
    const count = kind === 'DaemonSet' ? {} : { replicas };
    return {
      apiVersion: 'apps/v1',
      kind,
      metadata,
      spec: { selector: { matchLabels: LABELS }, ...count, ...updating, template },
    };
  };
  const replicas = random.between(1, 4);
  const former = random.maybe(kind === 'Job' ? 0 : 0.8, () =>
    release('app:1', replicas, ['500m', '1', '1500m', '2']),
  );
  const next = random.pick([replicas, replicas, undefined, random.between(1, 6)]);
  return {
    namespace,
    surroundings: [...nodesFor(random, namespace), ...rulesFor(random, namespace)],
    former,
    manifest: release('app:2', next, [undefined, '1', '1500m', '2', '2500m', '3']),
  };
}

export function randomCases(seed: number, count: number): RolloutCase[] {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, index) => randomCase(random, `team-${index}`));
}
