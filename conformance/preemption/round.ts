import { isDeepStrictEqual } from 'node:util';
import { qualifiedName, specFieldsOf } from '@taintmap/core';
import { compareCandidates, judge, preemptionOf } from '@taintmap/core/scheduler';
import { startCluster, waitFor, type TestCluster } from '@taintmap/test-cluster';
import { randomFullCluster } from '../generator/priorities.ts';
import { readView } from '../read-view.ts';
import { Oracle, podId, type ApiPod, type Candidates } from '../scheduling/oracle.ts';
import { fill } from '../scheduling/round.ts';
import type { Tally } from '../tally.ts';

export interface RoundSize {
  readonly pods: number;
  /** How many pods really preempt, to show which node the scheduler chooses. */
  readonly choices: number;
}

/** Lets a copy of the pod preempt. Its victims stay, terminating, so each copy meets the cluster as it then is. */
async function compareChoice(
  cluster: TestCluster,
  oracle: Oracle,
  model: ApiPod,
): Promise<object | undefined> {
  const { namespace, labels } = model.metadata;
  const metadata = { namespace, labels, name: `${model.metadata.name}-copy` };
  const view = await readView(cluster);
  const pod = view.pod(namespace, model.metadata.name);
  const preemption = pod && preemptionOf(judge(view, pod));
  if (preemption?.type !== 'preempts') return { ours: preemption?.type };
  const { candidates } = preemption;
  const best = candidates.filter((each) => compareCandidates(each, candidates[0]) === 0);
  const pods = `/api/v1/namespaces/${namespace}/pods`;
  oracle.preemptor = podId(metadata);
  await cluster.api.post(pods, { metadata, spec: model.spec });
  const real = await waitFor(
    `${oracle.preemptor} to be nominated`,
    async () => (await cluster.api.get<ApiPod>(`${pods}/${metadata.name}`)).status?.nominatedNodeName,
  );
  oracle.preemptor = undefined;
  const chosen = best.find(({ node }) => node.name === real);
  for (const victim of chosen?.victims ?? []) {
    const path = `/api/v1/namespaces/${victim.namespace}/pods/${victim.name}`;
    await waitFor(
      `${path} to be deleted`,
      async () => (await cluster.api.get(path)).metadata?.deletionTimestamp,
    );
  }
  await cluster.api.delete(`${pods}/${metadata.name}`);
  return chosen ? undefined : { ours: best.map(({ node }) => node.name), real };
}

/** Holds every candidate node and its victims against the real scheduler's, on one full random cluster. */
export async function comparePreemption(seed: number, size: RoundSize, tally: Tally): Promise<void> {
  const cluster = await startCluster();
  const oracle = new Oracle(cluster);
  try {
    const objects = randomFullCluster(seed, size.pods);
    await fill(cluster, objects);
    const view = await readView(cluster);
    await oracle.start();
    const verdicts = await oracle.verdicts();
    const contested: ApiPod[] = [];
    for (const pod of view.pendingPods) {
      const id = qualifiedName(pod);
      const verdict = verdicts.get(id);
      if (!verdict || verdict.feasibleNodes.length > 0) continue;
      const preemption = preemptionOf(judge(view, pod));
      const candidates = preemption.type === 'preempts' ? preemption.candidates : [];
      const ours: Candidates = Object.fromEntries(
        candidates.map(({ node, victims, budgetViolations }) => [
          node.name,
          { victims: victims.map(({ uid }) => uid).toSorted(), budgetViolations },
        ]),
      );
      const real = oracle.candidates.get(id) ?? {};
      tally.count('pods');
      tally.count(preemption.type);
      if (candidates.some(({ budgetViolations }) => budgetViolations > 0))
        tally.count('breaks a budget somewhere');
      if (!isDeepStrictEqual(ours, real)) tally.disagree(seed, id, { ours, real, spec: specFieldsOf(pod) });
      else if (
        candidates.length > 2 &&
        pod.volumes.length + (pod.spec.fields.topologySpreadConstraints?.length ?? 0) === 0
      )
        contested.push(...(objects as unknown as ApiPod[]).filter(({ metadata }) => podId(metadata) === id));
    }
    for (const pod of contested.slice(0, size.choices)) {
      const facts = await compareChoice(cluster, oracle, pod);
      tally.count('choices');
      if (facts) tally.disagree(seed, `the node for ${podId(pod.metadata)}`, { ...facts });
    }
  } finally {
    oracle.close();
    await cluster.stop();
  }
}
