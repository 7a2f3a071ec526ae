import { isDeepStrictEqual } from 'node:util';
import type { View } from '@taintmap/core';
import { loadCel } from '@taintmap/core/cel';
import { judge } from '@taintmap/core/scheduler';
import { startCluster, type KubeObject } from '@taintmap/test-cluster';
import type { Json } from '../generator/vocabulary.ts';
import { askTaintmap } from '../product.ts';
import { readView } from '../read-view.ts';
import { Oracle, podId, type ApiPod } from '../scheduling/oracle.ts';
import type { Tally } from '../tally.ts';
import { randomDevices } from './cases.ts';
import { apiServerFlags, forRelease, gatesFlag } from './releases.ts';

interface Explanation {
  readonly namespace: string;
  readonly name: string;
  readonly feasibleNodes: readonly string[];
  readonly predictedMessage: string | null;
}

export const DEVICE_REASONS = [
  'cannot allocate all claims',
  'resourceclaim not available on the node',
  'does not exist',
  'a claim constraint would not be satisfied',
  'no such key',
];

/** The command tells only the likeliest error, so the others are asked of core. */
function otherErrorsOf(view: View, { namespace, name }: ApiPod['metadata']): readonly string[] {
  const pod = view.pod(namespace, name);
  return (pod && judge(view, pod).rejections[0]?.otherMessages) ?? [];
}

/** Holds `taintmap explain` against the real scheduler, for pods with device claims on one random cluster. */
export async function compareDevices(seed: number, pods: number, tally: Tally): Promise<void> {
  const objects = forRelease(randomDevices(seed, pods) as Json[]) as KubeObject[];
  const cluster = await startCluster({
    apiServer: { flags: apiServerFlags() },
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
    await loadCel();
    const view = await readView(cluster);
    await oracle.start([gatesFlag()]);
    for (const [id, { pod, ...real }] of await oracle.verdicts()) {
      const answer = answers.get(id);
      const ours = answer && { feasibleNodes: answer.feasibleNodes, message: answer.predictedMessage };
      tally.count('pods');
      if (real.message === null) tally.count('a node fits');
      for (const reason of DEVICE_REASONS) if (real.message?.includes(reason)) tally.count(reason);
      const others = otherErrorsOf(view, pod.metadata);
      if (others.length > 0) tally.count('several nodes have an error');
      if (isDeepStrictEqual(ours, real)) continue;
      if (others.includes(real.message ?? '')) tally.count('the scheduler told a less likely error');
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
