import { isDeepStrictEqual } from 'node:util';
import { startCluster, type KubeObject } from '@taintmap/test-cluster';
import { askTaintmap } from '../product.ts';
import { Oracle, podId } from '../scheduling/oracle.ts';
import type { Tally } from '../tally.ts';
import { randomDevices } from './cases.ts';

interface Explanation {
  readonly namespace: string;
  readonly name: string;
  readonly feasibleNodes: readonly string[];
  readonly predictedMessage: string | null;
}

export const GATES =
  '--feature-gates=DRADeviceTaints=true,DRAPartitionableDevices=true,DRAExtendedResource=true';

export const DEVICE_REASONS = [
  'cannot allocate all claims',
  'resourceclaim not available on the node',
  'does not exist',
  'a claim constraint would not be satisfied',
  'no such key',
];

function isError(message: string | null | undefined): boolean {
  return message?.startsWith('running "DynamicResources"') ?? false;
}

/** Holds `taintmap explain` against the real scheduler, for pods with device claims on one random cluster. */
export async function compareDevices(seed: number, pods: number, tally: Tally): Promise<void> {
  const objects = randomDevices(seed, pods) as KubeObject[];
  const cluster = await startCluster({
    apiServer: { flags: [GATES, '--runtime-config=resource.k8s.io/v1alpha3=true'] },
  });
  const oracle = new Oracle(cluster);
  try {
    await cluster.create(objects);
    const explained = await askTaintmap<{ pods: Explanation[] }>(
      'explain',
      '--kubeconfig',
      cluster.kubeconfig,
    );
    const answers = new Map(explained.pods.map((each) => [podId(each), each]));
    await oracle.start([GATES]);
    for (const [id, { pod, ...real }] of await oracle.verdicts()) {
      const answer = answers.get(id);
      const ours = answer && { feasibleNodes: answer.feasibleNodes, message: answer.predictedMessage };
      tally.count('pods');
      if (real.message === null) tally.count('a node fits');
      for (const reason of DEVICE_REASONS) if (real.message?.includes(reason)) tally.count(reason);
      if (isDeepStrictEqual(ours, real)) continue;
      // Nodes are filtered in parallel, so where several end in an error, a race decides which one is told.
      if (isError(ours?.message) && isError(real.message)) tally.count("another node's error");
      else {
        const claims = objects.filter(({ metadata }) => metadata?.name?.startsWith(`${pod.metadata.name}-`));
        tally.disagree(seed, id, { ours, real, spec: pod.spec, claims: claims.map(({ spec }) => spec) });
      }
    }
  } finally {
    oracle.close();
    await cluster.stop();
  }
}
