import { randomLabels } from './cluster.ts';
import { randomNodes } from './nodes.ts';
import { randomPlacement, randomPodAffinity, randomSelector } from './placement.ts';
import { Random } from './random.ts';
import { randomContainers, randomResize } from './resources.ts';
import { Storage } from './storage.ts';
import { DELETED, NAMESPACES, object, type Json } from './vocabulary.ts';

const PRIORITIES = { lowest: -100, low: -1, usual: 0, high: 10, polite: 500, highest: 1_000_000_000 };
const NAMES = Object.keys(PRIORITIES);

const CLASSES = Object.entries(PRIORITIES).map(([name, value]) =>
  object(
    'scheduling.k8s.io/v1',
    'PriorityClass',
    { name },
    { value, preemptionPolicy: name === 'polite' ? 'Never' : undefined },
  ),
);

function randomBudget(random: Random, name: string, pods: readonly string[]): Json {
  const disruptedPods = Object.fromEntries(random.some(pods, 0, 10).map((pod) => [pod, DELETED]));
  return object(
    'policy/v1',
    'PodDisruptionBudget',
    { name, namespace: random.pick(NAMESPACES) },
    {
      spec: { selector: randomSelector(random), maxUnavailable: 1 },
      status: { disruptionsAllowed: random.between(0, 2), disruptedPods },
    },
  );
}

/** A full cluster of pods with priorities and budgets, and `questions` Pending pods that seldom fit. */
export function randomFullCluster(seed: number, questions: number): Json[] {
  const random = new Random(seed);
  const nodes = random.times(4, 9, (index) => `node-${index}`);
  const storage = new Storage(random, nodes);
  const pod = (name: string, make: (app: string) => Json, status?: Json): Json => {
    const [namespace, labels] = [random.pick(NAMESPACES), randomLabels(random)];
    const volumes = random.maybe(0.15, () => storage.volumes(namespace, name));
    const deletionTimestamp = status && random.maybe(0.08, () => DELETED);
    const spec = { ...randomContainers(random), volumes, ...make(labels.app) };
    return object('v1', 'Pod', { name, namespace, labels, deletionTimestamp }, { spec, status });
  };
  const held = new Set<string>();
  /** No two running pods hold one host port or exclusive claim. If they did, the scheduler would free it with either. */
  const apart = (node: string, make: () => Json): Json => {
    const made = make();
    const keys = [...JSON.stringify(made).matchAll(/"containerPort":\d+|"claimName":".*?"/g)].map(([key]) =>
      key.includes('Port') ? node + key : key,
    );
    if (keys.some((key) => held.has(key))) return apart(node, make);
    for (const key of keys) held.add(key);
    return made;
  };
  // Among pods of one priority and start time, the scheduler's order is not defined.
  const minutes = random.some([...Array(200).keys()], nodes.length * 14, nodes.length * 14);
  const placed = minutes.map((minute, index) =>
    apart(`${index % nodes.length}`, () =>
      pod(
        `placed-${index}`,
        () => ({
          nodeName: nodes[index % nodes.length],
          priorityClassName: random.pick(random.chance(0.85) ? NAMES.slice(0, 3) : NAMES),
          affinity: random.maybe(0.05, () => ({ podAntiAffinity: randomPodAffinity(random) })),
        }),
        {
          phase: 'Running',
          startTime: new Date(Date.parse(DELETED) + minute * 60_000).toISOString(),
          ...random.maybe(0.1, () => randomResize(random)),
        },
      ),
    ),
  );
  const pending = Array.from({ length: questions }, (_, index) =>
    pod(`pending-${index}`, (app) => ({
      ...randomPlacement(random, app, nodes),
      priorityClassName: random.pick(
        random.chance(0.5) ? NAMES : ['high', 'highest', 'system-node-critical'],
      ),
      tolerations: random.maybe(0.8, () => [{ operator: 'Exists' }]),
    })),
  );
  const placedNames = minutes.map((_, index) => `placed-${index}`);
  return [
    ...NAMESPACES.map((name) =>
      object('v1', 'Namespace', { name, labels: { tier: random.pick(['prod', 'test']) } }),
    ),
    ...CLASSES,
    ...randomNodes(random, nodes),
    ...storage.objects,
    ...random.times(2, 8, (index) => randomBudget(random, `budget-${index}`, placedNames)),
    ...placed,
    ...pending,
  ];
}
