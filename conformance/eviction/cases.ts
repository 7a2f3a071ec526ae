import { formatTaint, type Taint } from '@taintmap/core';
import { Random } from '../generator/random.ts';
import { randomToleration } from '../generator/tolerations.ts';
import { object, type Json } from '../generator/vocabulary.ts';

/** Delays are this far apart, so that a measured one can be told from its neighbours. */
export const STEP_SECONDS = 6;
export const LONGEST_SECONDS = 2 * STEP_SECONDS;

const ADDED: readonly Taint[] = [
  { key: 'drain', value: 'now', effect: 'NoExecute' },
  { key: 'example.com/fault', effect: 'NoExecute' },
  { key: 'team', value: 'ledger', effect: 'NoExecute' },
  { key: 'team', value: 'ledger', effect: 'NoSchedule' },
];

/** Some nodes have this from the start, so that their pods' timers are running when the edit comes. */
const EARLIER: Taint = { key: 'earlier', value: 'yes', effect: 'NoExecute' };

export interface NodeCase {
  readonly node: string;
  /** In kubectl's syntax. */
  readonly specs: readonly string[];
  readonly objects: readonly Json[];
}

function randomSpecs(random: Random, hasEarlier: boolean): string[] {
  const added = random.some(ADDED, 1, 2).map(formatTaint);
  if (!hasEarlier) return added;
  return random.pick([
    added,
    added,
    ['earlier-'],
    ['earlier:NoExecute-', ...added],
    ['earlier=changed:NoExecute'],
  ]);
}

export function runningPod(name: string, nodeName: string, tolerations: readonly object[]): Json {
  const spec = { nodeName, tolerations, containers: [{ name: 'main', image: 'app:1' }] };
  return object('v1', 'Pod', { name, namespace: 'default' }, { spec, status: { phase: 'Running' } });
}

export function readyNode(name: string, taints: readonly Taint[]): Json {
  const status = {
    allocatable: { cpu: '8', memory: '32Gi', pods: '110' },
    conditions: [{ type: 'Ready', status: 'True' }],
  };
  return object('v1', 'Node', { name }, { spec: { taints }, status });
}

/** `earlierSeconds` is how long the timers that are already running last. */
export function randomCases(
  seed: number,
  nodes: number,
  podsEach: number,
  earlierSeconds: number,
): NodeCase[] {
  const random = new Random(seed);
  return Array.from({ length: nodes }, (_, index) => {
    const node = `node-${index}`;
    const hasEarlier = index % 2 === 1;
    const forEarlier = (): object => ({
      ...random.pick<object>([EARLIER, { key: EARLIER.key, operator: 'Exists', effect: 'NoExecute' }]),
      tolerationSeconds: random.maybe(0.6, () => earlierSeconds),
    });
    const tolerations = (): object[] => [
      ...(hasEarlier ? [forEarlier()] : []),
      ...random.times(1, 7, () => randomToleration(random, ADDED, [-1, 0, STEP_SECONDS, LONGEST_SECONDS])),
    ];
    const pods = Array.from({ length: podsEach }, (__, pod) =>
      runningPod(`${node}-pod-${pod}`, node, tolerations()),
    );
    return {
      node,
      specs: randomSpecs(random, hasEarlier),
      objects: [readyNode(node, hasEarlier ? [EARLIER] : []), ...pods],
    };
  });
}
