import { minorRelease } from '@taintmap/test-cluster';
import type { Random } from './random.ts';
import type { Json } from './vocabulary.ts';

const CPU = ['0', '50m', '100m', '0.25', '333500u', '500m', '1', '1.5'];
const MEMORY = ['0', '64Mi', '129e6', '0.3Gi', '500M', '1Gi', '1536Mi', '1000500m'];

function randomResources(random: Random): Json {
  const isLarge = random.chance(0.12);
  const amounts = {
    cpu: random.maybe(0.8, () => random.pick(isLarge ? ['2', '3920m', '3921m', '6', '20'] : CPU)),
    memory: random.maybe(0.8, () => random.pick(isLarge ? ['4Gi', '7.5Gi', '16G', '15Gi'] : MEMORY)),
    'ephemeral-storage': random.maybe(0.1, () => random.pick(['1Gi', '10Gi', '50G'])),
  };
  const exact = {
    'nvidia.com/gpu': random.maybe(0.05, () => random.pick(['1', '2'])),
    'hugepages-2Mi': amounts.memory && random.maybe(0.04, () => random.pick(['32Mi', '64Mi'])),
  };
  // A limit with no request becomes the request.
  return random.chance(0.2) ? { limits: { ...amounts, ...exact } } : { requests: amounts, limits: exact };
}

function randomPort(random: Random, hostNetwork: boolean, containerPort: number): Json {
  return {
    containerPort,
    hostPort: hostNetwork ? undefined : random.maybe(0.8, () => containerPort),
    protocol: random.pick([undefined, 'TCP', 'UDP']),
    hostIP: random.maybe(0.4, () => random.pick(['0.0.0.0', '127.0.0.1', '127.0.0.2', '::'])),
  };
}

/** Containers, init containers and sidecars with their requests and ports, and pod-level resources. */
export function randomContainers(random: Random): Json {
  const hostNetwork = random.chance(0.08);
  const freePorts = random.some([80, 443, 9100], 3, 3);
  const isPodLevel = random.chance(0.08);
  const container = (name: string): Json => {
    const port = random.maybe(hostNetwork ? 0.7 : 0.1, () => freePorts.pop());
    return {
      name,
      image: 'app:1',
      resources: isPodLevel
        ? random.maybe(0.5, () => ({ requests: { cpu: '100m' } }))
        : randomResources(random),
      ports: port && [randomPort(random, hostNetwork, port)],
    };
  };
  const initContainer = (index: number): Json => ({
    ...container(`init-${index}`),
    restartPolicy: random.maybe(0.5, () => 'Always'),
  });
  const podAmounts = {
    cpu: random.maybe(0.7, () => random.pick(['1', '3', '9'])),
    memory: random.pick(['1Gi', '6Gi']),
  };
  return {
    hostNetwork,
    containers: random.times(1, 2, (index) => container(`main-${index}`)),
    initContainers: random.maybe(0.25, () => random.times(1, 3, initContainer)),
    resources: isPodLevel ? { [random.pick(['requests', 'limits'])]: podAmounts } : undefined,
  };
}

/** The status of a pod whose first container is being resized in place. */
export function randomResize(random: Random): Json {
  // Before 1.33 no kubelet writes these by default. The API server would keep them, and the scheduler ignore them.
  if (minorRelease() < 33) return {};
  const amounts = (): Json => ({
    cpu: random.pick(['100m', '1', '2']),
    memory: random.maybe(0.7, () => random.pick(['64Mi', '2Gi'])),
  });
  const status = {
    name: 'main-0',
    image: 'app:1',
    imageID: '',
    ready: true,
    restartCount: 0,
    resources: random.maybe(0.85, () => ({ requests: amounts() })),
    allocatedResources: random.maybe(0.7, amounts),
  };
  const pending = {
    type: 'PodResizePending',
    status: 'True',
    reason: random.pick(['Infeasible', 'Deferred']),
  };
  return { containerStatuses: [status], conditions: random.maybe(0.6, () => [pending]) };
}
