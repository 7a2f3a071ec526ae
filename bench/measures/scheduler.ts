import { setTimeout } from 'node:timers/promises';
import { evictionDelay, type Taint, type Toleration } from '@taintmap/core';
import { waitFor, type KubeObject, type TestCluster } from '@taintmap/test-cluster';
import { store } from '../cluster/etcd.ts';
import type { Shape } from '../cluster/nodes.ts';
import type { Dashboard, Status } from '../dashboard.ts';
import type { Figure } from '../figure.ts';
import { median, repeated, timed } from '../statistics.ts';
import { impactQuestion, planNodeNames } from './questions.ts';

type Pod = KubeObject & { readonly spec: { readonly tolerations?: readonly Toleration[] } };
type Node = KubeObject & { readonly spec: { readonly taints?: readonly Taint[] } };

const TAINT = { key: 'retire', effect: 'NoExecute' };
const BATCH = 50;
const TRIED = /"(?:Successfully bound pod to node|Unable to schedule pod[^"]*)" pod="([^"]*-again)"/g;

/** Taints the nodes and deletes their pods, as the controllers would, and gives the replacements. */
async function evict(cluster: TestCluster, names: readonly string[]): Promise<KubeObject[]> {
  const replacements: KubeObject[] = [];
  for (const name of names) {
    const node = await cluster.api.get<Node>(`/api/v1/nodes/${name}`);
    const path = `/api/v1/pods?resourceVersion=0&fieldSelector=spec.nodeName%3D${name}`;
    const evicted = (await cluster.api.get<{ items: Pod[] }>(path)).items
      .filter(({ spec }) => evictionDelay(spec.tolerations ?? [], [TAINT]).type !== 'never')
      .map((pod) => ({ ...pod, apiVersion: 'v1', kind: 'Pod' }));
    const tainted = { ...node, spec: { ...node.spec, taints: [...(node.spec.taints ?? []), TAINT] } };
    await store(cluster, [tainted], evicted);
    for (const { metadata, spec, ...pod } of evicted) {
      const renamed = { ...metadata, name: `${metadata?.name}-again`, uid: crypto.randomUUID() };
      replacements.push({
        ...pod,
        metadata: renamed,
        spec: { ...spec, nodeName: undefined },
        status: { phase: 'Pending' },
      });
    }
  }
  return replacements;
}

/** The real scheduler, with its caches warm, on the pods that the plan's preview places. It stops the dashboard and leaves the pods moved, so it comes last. */
export async function* measureScheduler(
  dashboard: Dashboard,
  cluster: TestCluster,
  shape: Shape,
): AsyncGenerator<Figure> {
  const ask = await impactQuestion(dashboard, await dashboard.ask<Status>('/status'), shape, true);
  const ours = median(await repeated(3, (round) => timed(() => ask(1000 + round))));
  await dashboard.stop();
  const replacements = await evict(cluster, planNodeNames(shape));
  await cluster.startScheduler({ flags: ['-v=2'] });
  await waitFor(
    "the scheduler's first try",
    () => cluster.log('kube-scheduler').includes('Unable to schedule'),
    600_000,
  );
  const tried = (): number =>
    new Set(
      cluster
        .log('kube-scheduler')
        .match(TRIED)
        ?.map((line) => line.split('pod=')[1]),
    ).size;
  const real = await timed(async () => {
    for (let from = 0; from < replacements.length; from += BATCH)
      await store(cluster, replacements.slice(from, from + BATCH));
    while (tried() < replacements.length) await setTimeout(1000);
  });
  yield {
    name: `kube-scheduler placing the ${replacements.length} replacements`,
    value: real / 1000,
    unit: 's',
  };
  yield { name: 'The settled outcome against it', value: real / ours, unit: 'times', atLeast: 20 };
}
