import type { Random } from './random.ts';
import {
  BETA_ZONE,
  DRIVER,
  HOSTNAME,
  IN_TREE,
  object,
  POOLS,
  TAINTS,
  ZONE,
  ZONES,
  type Json,
} from './vocabulary.ts';

export function randomNode(random: Random, name: string): Json {
  const unschedulable = random.chance(0.1);
  const taints = [
    ...(random.chance(0.45) ? random.some(TAINTS, 1, 2) : []),
    // Some cordoned nodes lack the taint, as in the moment before the controller adds it.
    ...(unschedulable && random.chance(0.7)
      ? [{ key: 'node.kubernetes.io/unschedulable', effect: 'NoSchedule' }]
      : []),
  ];
  const labels = {
    [HOSTNAME]: name,
    pool: random.pick(POOLS),
    [ZONE]: random.maybe(0.85, () => random.pick(ZONES)),
    [BETA_ZONE]: random.maybe(0.1, () => random.pick(ZONES)),
    ...Object.fromEntries(
      IN_TREE.map(({ zoneKey }) => [zoneKey, random.maybe(0.8, () => random.pick(ZONES))]),
    ),
    rack: random.maybe(0.7, () => random.pick(['r1', 'r2', ''])),
    generation: random.maybe(0.8, () => random.pick(['1', '4', '007', '12', 'new'])),
  };
  const allocatable = {
    cpu: random.pick(['2', '3920m', '8', '16']),
    memory: random.pick(['4Gi', '7.5Gi', '16G', '32212254720']),
    'ephemeral-storage': random.pick(['10Gi', '100G']),
    pods: random.pick(['4', '110', '110', '110', '110']),
    'nvidia.com/gpu': random.maybe(0.3, () => random.pick(['1', '4'])),
    'hugepages-2Mi': random.maybe(0.3, () => '64Mi'),
  };
  const status = { allocatable, capacity: allocatable, conditions: [{ type: 'Ready', status: 'True' }] };
  return object('v1', 'Node', { name, labels }, { spec: { taints, unschedulable }, status });
}

function randomCsiNode(random: Random, name: string): Json {
  const drivers = [DRIVER, ...IN_TREE.map(({ driver }) => driver)].map((driver) => ({
    name: driver,
    nodeID: name,
    allocatable: random.maybe(0.8, () => ({ count: random.between(0, 3) })),
  }));
  const annotations = random.maybe(0.6, () => ({
    'storage.alpha.kubernetes.io/migrated-plugins': random
      .some(IN_TREE, 1, IN_TREE.length)
      .map(({ plugin }) => plugin)
      .join(','),
  }));
  return object('storage.k8s.io/v1', 'CSINode', { name, annotations }, { spec: { drivers } });
}

export function randomNodes(random: Random, names: readonly string[]): Json[] {
  return names.flatMap((name) => [
    randomNode(random, name),
    ...(random.chance(0.7) ? [randomCsiNode(random, name)] : []),
  ]);
}
