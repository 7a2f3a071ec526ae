import { randomNodes } from './nodes.ts';
import { randomPlacement, randomPodAffinity } from './placement.ts';
import { Random } from './random.ts';
import { randomContainers, randomResize } from './resources.ts';
import { Storage } from './storage.ts';
import { randomToleration } from './tolerations.ts';
import { APPS, DELETED, NAMESPACES, object, TAINTS, type Json } from './vocabulary.ts';

const TOLERATED = [...TAINTS, { key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' }];

/** No class may preempt: the scheduler then changes nothing, and leaves nominations as they are. */
const PRIORITIES = Object.entries({ low: -10, usual: 0, high: 10 }).map(([name, value]) =>
  object(
    'scheduling.k8s.io/v1',
    'PriorityClass',
    { name },
    { value, globalDefault: value === 0, preemptionPolicy: 'Never' },
  ),
);

const RUNTIME_CLASS = object(
  'node.k8s.io/v1',
  'RuntimeClass',
  { name: 'sandboxed' },
  {
    handler: 'sandboxed',
    overhead: { podFixed: { cpu: '750m', memory: '1Gi' } },
    scheduling: { tolerations: [{ key: 'example.com/hold', operator: 'Exists' }] },
  },
);

interface Scene {
  readonly random: Random;
  readonly nodes: readonly string[];
  readonly storage: Storage;
}

export function randomLabels(random: Random): { readonly app: string; readonly release?: string } {
  return { app: random.pick(APPS), release: random.maybe(0.7, () => random.pick(['r1', 'r2'])) };
}

function placedPod({ random, nodes, storage }: Scene, name: string): Json {
  const namespace = random.pick(NAMESPACES);
  const spec = {
    ...randomContainers(random),
    nodeName: random.pick(nodes),
    runtimeClassName: random.maybe(0.05, () => 'sandboxed'),
    affinity: random.maybe(0.06, () => ({ podAntiAffinity: randomPodAffinity(random) })),
    volumes: random.maybe(0.35, () => storage.volumes(namespace, name)),
  };
  const phase = random.chance(0.08) ? random.pick(['Succeeded', 'Failed']) : 'Running';
  const deletionTimestamp = phase === 'Running' ? random.maybe(0.12, () => DELETED) : undefined;
  const status = { phase, ...random.maybe(0.2, () => randomResize(random)) };
  return object(
    'v1',
    'Pod',
    { name, namespace, labels: randomLabels(random), deletionTimestamp },
    { spec, status },
  );
}

function pendingSpec({ random, nodes, storage }: Scene, app: string, namespace: string, pod?: string): Json {
  return {
    ...randomContainers(random),
    ...randomPlacement(random, app, nodes),
    tolerations: random.times(0, 4, () => randomToleration(random, TOLERATED, [0, 60])),
    runtimeClassName: random.maybe(0.08, () => 'sandboxed'),
    volumes: random.maybe(0.35, () => storage.volumes(namespace, pod)),
  };
}

/** A bare pod, a pod with its StatefulSet, or a Deployment that has no pod yet. */
function pendingObjects(scene: Scene, name: string, isNominated: boolean): Json[] {
  const { random, nodes } = scene;
  const namespace = random.pick(NAMESPACES);
  const labels = randomLabels(random);
  if (isNominated || random.chance(0.75)) {
    const spec = {
      ...pendingSpec(scene, labels.app, namespace, name),
      priorityClassName: random.maybe(0.4, () => random.pick(['low', 'high'])),
    };
    const status = isNominated ? { nominatedNodeName: random.pick(nodes) } : undefined;
    return [object('v1', 'Pod', { name, namespace, labels }, { spec, status })];
  }
  const spec = pendingSpec(scene, labels.app, namespace);
  const kind = random.pick(['Deployment', 'StatefulSet']);
  const owner = object(
    'apps/v1',
    kind,
    { name, namespace },
    { spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } } },
  );
  if (kind === 'Deployment') return [owner];
  const ownerReferences = [{ apiVersion: 'apps/v1', kind, name, controller: true }];
  return [owner, object('v1', 'Pod', { name: `${name}-0`, namespace, labels, ownerReferences }, { spec })];
}

/** A small crowded cluster with `questions` Pending pods and templates. */
export function randomCluster(seed: number, questions: number): Json[] {
  const random = new Random(seed);
  const nodes = random.times(3, 16, (index) => `node-${index}`);
  const scene = { random, nodes, storage: new Storage(random, nodes) };
  const placed = random.times(nodes.length, nodes.length * 4, (index) => placedPod(scene, `placed-${index}`));
  const nominated = random.between(0, 4);
  const pending = Array.from({ length: questions }, (_, index) =>
    pendingObjects(scene, `pending-${index}`, index < nominated),
  );
  return [
    ...NAMESPACES.map((name) =>
      object('v1', 'Namespace', { name, labels: { tier: random.pick(['prod', 'test']) } }),
    ),
    ...PRIORITIES,
    RUNTIME_CLASS,
    ...randomNodes(random, nodes),
    ...scene.storage.objects,
    ...placed,
    ...pending.flat(),
  ];
}
