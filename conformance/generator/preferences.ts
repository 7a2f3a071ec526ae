import { randomLabels } from './cluster.ts';
import { randomNode } from './nodes.ts';
import { randomExpression, randomSelector, randomSpread, randomTerm } from './placement.ts';
import { Random } from './random.ts';
import { randomContainers, randomResize } from './resources.ts';
import { randomToleration } from './tolerations.ts';
import { APPS, DELETED, HOSTNAME, NAMESPACES, object, ZONE, type Json } from './vocabulary.ts';

const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';
const SOFT_TAINTS = ['spot', 'old', 'idle'].map((key) => ({ key, effect: 'PreferNoSchedule' }));
const IMAGE_SIZES = {
  'small:1': 9e6,
  'web:latest': 2e8,
  'registry.example:5000/jvm:latest': 7e8,
  'docker.io/library/db:9': 11e8,
  'model@sha256:0123': 5e9,
};
const IMAGES = [...Object.keys(IMAGE_SIZES), 'web', 'registry.example:5000/jvm', 'db:9'];

/** Large and open to all, so that most pods fit several. */
function roomyNode(random: Random, name: string): Json {
  const allocatable = {
    cpu: random.pick(['15890m', '32', '64', '96']),
    memory: random.pick(['30Gi', '64G', '256Gi']),
    'ephemeral-storage': '2Ti',
    'hugepages-2Mi': '4Gi',
    'nvidia.com/gpu': '8',
    pods: '110',
  };
  const images = random
    .some(Object.entries(IMAGE_SIZES), 0, 4)
    .map(([image, sizeBytes]) => ({ names: [image], sizeBytes }));
  return {
    ...randomNode(random, name),
    spec: { taints: random.maybe(0.5, () => random.some(SOFT_TAINTS, 1, 3)) },
    status: { allocatable, capacity: allocatable, images },
  };
}

function withImages(random: Random, spec: Json): Json {
  const change = (containers: unknown): Json[] | undefined =>
    (containers as Json[] | undefined)?.map((container) => ({ ...container, image: random.pick(IMAGES) }));
  return { ...spec, containers: change(spec.containers), initContainers: change(spec.initContainers) };
}

function randomPreferences(random: Random, app: string): Json {
  const weighted = (make: () => Json): Json | undefined =>
    random.maybe(0.25, () => ({
      [PREFERRED]: random.times(1, 3, () => ({ weight: random.pick([1, 7, 50, 100]), ...make() })),
    }));
  // The scheduler gives up on a preference that it cannot parse.
  const expression = (): Json => {
    const made = randomExpression(random);
    return made.key === 'generation' ? { ...made, values: ['5'] } : made;
  };
  const podTerm = (): Json => ({ podAffinityTerm: randomTerm(random) });
  return {
    tolerations: random.times(0, 2, () => randomToleration(random, SOFT_TAINTS, [60])),
    nodeSelector: random.maybe(0.15, () => ({ pool: 'general' })),
    affinity: {
      nodeAffinity: weighted(() => ({ preference: { matchExpressions: random.times(0, 2, expression) } })),
      podAffinity: {
        ...weighted(podTerm),
        requiredDuringSchedulingIgnoredDuringExecution: random.maybe(0.08, () => [randomTerm(random)]),
      },
      podAntiAffinity: weighted(podTerm),
    },
    topologySpreadConstraints: random.maybe(0.35, () =>
      random
        .some([HOSTNAME, ZONE, 'rack'], 1, 2)
        .map((key) => randomSpread(random, app, key, random.chance(0.2))),
    ),
  };
}

const OWNER_KINDS = [
  { apiVersion: 'apps/v1', kind: 'ReplicaSet' },
  { apiVersion: 'apps/v1', kind: 'StatefulSet' },
  { apiVersion: 'v1', kind: 'ReplicationController' },
  { apiVersion: 'apps/v1', kind: 'DaemonSet' },
];

/** What the default spread constraints read: a controller of each kind for each app, and a few Services. */
function selectorsIn(random: Random, namespace: string): Json[] {
  const controllers = APPS.flatMap((app) =>
    OWNER_KINDS.map(({ apiVersion, kind }) => {
      const labels = { app };
      const template = { metadata: { labels }, spec: { containers: [{ name: 'main', image: 'web' }] } };
      const wider = { matchExpressions: [{ key: 'app', operator: 'In', values: [app, random.pick(APPS)] }] };
      const selector = apiVersion === 'v1' ? labels : random.pick([{ matchLabels: labels }, wider]);
      return object(apiVersion, kind, { name: app, namespace }, { spec: { selector, template } });
    }),
  );
  const services = random.times(1, 4, (index) => {
    const selector = random.pick([
      randomSelector(random)?.matchLabels,
      randomLabels(random),
      { release: 'r1' },
    ]);
    return object(
      'v1',
      'Service',
      { name: `service-${index}`, namespace },
      { spec: { selector, clusterIP: 'None' } },
    );
  });
  return [...controllers, ...services];
}

function preferringPod(random: Random, name: string, nodeName?: string): Json {
  const labels = randomLabels(random);
  const owner = {
    ...random.pick(OWNER_KINDS),
    name: random.chance(0.9) ? labels.app : 'gone',
    controller: true,
  };
  const metadata = {
    name,
    namespace: random.pick(NAMESPACES),
    labels,
    ownerReferences: random.maybe(0.7, () => [owner]),
    deletionTimestamp: nodeName && random.maybe(0.1, () => DELETED),
  };
  const spec = {
    ...withImages(random, randomContainers(random)),
    ...randomPreferences(random, labels.app),
    nodeName,
  };
  const status = nodeName && random.maybe(0.2, () => ({ phase: 'Running', ...randomResize(random) }));
  return object('v1', 'Pod', metadata, { spec, status });
}

/** A cluster with room, whose `questions` Pending pods have every kind of preference. */
export function randomPreferringCluster(seed: number, questions: number): Json[] {
  const random = new Random(seed);
  const nodes = random.times(6, 14, (index) => `node-${index}`);
  return [
    ...NAMESPACES.flatMap((name) => [
      object('v1', 'Namespace', { name, labels: { tier: random.pick(['prod', 'test']) } }),
      ...selectorsIn(random, name),
    ]),
    ...nodes.map((name) => roomyNode(random, name)),
    ...random.times(10, 30, (index) => preferringPod(random, `placed-${index}`, random.pick(nodes))),
    ...Array.from({ length: questions }, (_, index) => preferringPod(random, `pending-${index}`)),
  ];
}
