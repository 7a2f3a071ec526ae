import type { Random } from './random.ts';
import { APPS, NAMESPACES, POOLS, TOPOLOGY_KEYS, ZONE, ZONES, type Json } from './vocabulary.ts';

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';

export function randomExpression(random: Random): Json {
  return random.pick<Json>([
    { key: 'pool', operator: random.pick(['In', 'NotIn']), values: random.some(POOLS, 1, 2) },
    { key: ZONE, operator: random.pick(['In', 'NotIn']), values: random.some(ZONES, 1, 2) },
    { key: random.pick(['rack', 'constructor']), operator: random.pick(['Exists', 'DoesNotExist']) },
    {
      key: 'generation',
      operator: random.pick(['Gt', 'Lt']),
      values: [random.pick(['3', '7', '010', 'new'])],
    },
  ]);
}

function randomNodeAffinity(random: Random, nodes: readonly string[]): Json {
  const byName = random.chance(0.3);
  const name = (): Json => ({
    key: 'metadata.name',
    operator: random.chance(0.85) ? 'In' : 'NotIn',
    values: [random.pick([...nodes, 'gone'])],
  });
  const term = (): Json => ({
    matchExpressions: random.times(byName || random.chance(0.1) ? 0 : 1, byName ? 1 : 2, () =>
      randomExpression(random),
    ),
    matchFields: byName ? random.times(1, random.chance(0.3) ? 2 : 1, name) : undefined,
  });
  return { [REQUIRED]: { nodeSelectorTerms: random.times(1, 2, term) } };
}

export function randomSelector(random: Random): Json | undefined {
  if (random.chance(0.1)) return random.pick([undefined, {}]);
  if (random.chance(0.7)) return { matchLabels: { app: random.pick(APPS) } };
  return {
    matchExpressions: [
      { key: 'app', operator: random.pick(['In', 'In', 'NotIn']), values: random.some(APPS, 1, 3) },
    ],
  };
}

export function randomTerm(random: Random): Json {
  const labelSelector = randomSelector(random);
  return {
    labelSelector,
    topologyKey: random.pick(TOPOLOGY_KEYS),
    namespaces: random.maybe(0.2, () => random.some(NAMESPACES, 1, 2)),
    namespaceSelector: random.maybe(0.2, () => random.pick([{}, { matchLabels: { tier: 'prod' } }])),
    ...(labelSelector &&
      random.maybe(0.2, () => ({ [random.pick(['matchLabelKeys', 'mismatchLabelKeys'])]: ['release'] }))),
  };
}

export function randomPodAffinity(random: Random): Json {
  return { [REQUIRED]: random.times(1, 2, () => randomTerm(random)) };
}

export function randomSpread(
  random: Random,
  app: string,
  topologyKey: string,
  isHard = random.chance(0.85),
): Json {
  const labelSelector = random.chance(0.6) ? { matchLabels: { app } } : randomSelector(random);
  const policy = (): string | undefined => random.pick([undefined, 'Honor', 'Ignore']);
  return {
    topologyKey,
    labelSelector,
    maxSkew: random.pick([1, 1, 2]),
    whenUnsatisfiable: isHard ? 'DoNotSchedule' : 'ScheduleAnyway',
    minDomains: isHard ? random.maybe(0.2, () => random.between(1, 5)) : undefined,
    nodeAffinityPolicy: policy(),
    nodeTaintsPolicy: policy(),
    matchLabelKeys: labelSelector && random.maybe(0.2, () => ['release', 'absent']),
  };
}

/** A Pending pod's selector, affinities and spread constraints. */
export function randomPlacement(random: Random, app: string, nodes: readonly string[]): Json {
  const keys = [...new Set(TOPOLOGY_KEYS)];
  return {
    nodeSelector: random.maybe(0.2, () =>
      random.pick<Json>([
        { pool: random.pick([...POOLS, 'GPU']) },
        { [ZONE]: random.pick(ZONES) },
        { rack: '' },
      ]),
    ),
    affinity: {
      nodeAffinity: random.maybe(0.25, () => randomNodeAffinity(random, nodes)),
      podAffinity: random.maybe(0.15, () => randomPodAffinity(random)),
      podAntiAffinity: random.maybe(0.2, () => randomPodAffinity(random)),
    },
    topologySpreadConstraints: random.maybe(0.3, () =>
      random.some(keys, 1, 2).map((key) => randomSpread(random, app, key)),
    ),
  };
}
