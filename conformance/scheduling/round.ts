import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { startCluster, type KubeObject, type TestCluster } from '@taintmap/test-cluster';
import { randomCluster } from '../generator/cluster.ts';
import { Random } from '../generator/random.ts';
import { askTaintmap } from '../product.ts';
import type { Tally } from '../tally.ts';
import { FixCheck, type Fix } from './fix-check.ts';
import { Oracle, podId, type ApiPod, type Verdict } from './oracle.ts';
import { reasonsIn } from './reasons.ts';

interface Explanation {
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
  readonly feasibleNodes: readonly string[];
  readonly predictedMessage: string | null;
  readonly fixes?: readonly Fix[];
}

export interface RoundSize {
  readonly pods: number;
  /** How many of the suggested fixes to try. */
  readonly fixes: number;
}

const DUMPED =
  'nodes,pods,namespaces,deployments,statefulsets,pvc,pv,storageclasses,csinodes,csidrivers,csistoragecapacities,volumeattachments,runtimeclasses';

export async function fill(cluster: TestCluster, objects: readonly KubeObject[]): Promise<void> {
  await cluster.create(objects);
  for (const { kind, metadata } of objects) {
    // Its protection finalizer keeps a deleted claim in place.
    if (kind === 'PersistentVolumeClaim' && metadata?.deletionTimestamp) {
      await cluster.api.delete(
        `/api/v1/namespaces/${metadata.namespace}/persistentvolumeclaims/${metadata.name}`,
      );
    }
  }
}

/** Odd seeds read the cluster live, and even seeds read kubectl's dump, where templates are explained too. */
async function explain(cluster: TestCluster, seed: number): Promise<readonly Explanation[]> {
  const dump = join(cluster.folder, 'dump.json');
  const isLive = seed % 2 === 1;
  if (!isLive) await writeFile(dump, await cluster.kubectl('get', DUMPED, '-A', '-o', 'json'));
  // No kubelet has written its version into the dump.
  const { gitVersion } = await cluster.api.get<{ gitVersion: string }>('/version');
  const source = isLive
    ? ['--kubeconfig', cluster.kubeconfig]
    : ['-f', dump, '--kubernetes-version', gitVersion];
  return (await askTaintmap<{ pods: Explanation[] }>('explain', ...source)).pods;
}

/** What each Deployment's controller would create, under the Deployment's own name. */
function podsOfTemplates(objects: readonly KubeObject[]): object[] {
  return objects
    .filter(({ kind }) => kind === 'Deployment')
    .map(({ metadata, spec }) => {
      const { template } = spec as { template: Pick<ApiPod, 'metadata' | 'spec'> };
      return {
        apiVersion: 'v1',
        kind: 'Pod',
        metadata: { ...metadata, ...template.metadata },
        spec: template.spec,
      };
    });
}

/** The pod, and the first node that the two disagree on, with what runs there. */
function smallCase(
  objects: readonly KubeObject[],
  pod: ApiPod,
  ours: readonly string[],
  real: readonly string[],
): object {
  const name = [...ours, ...real].find((each) => ours.includes(each) !== real.includes(each));
  const isThere = ({ kind, metadata, spec }: KubeObject): boolean =>
    kind === 'Pod' ? (spec as ApiPod['spec']).nodeName === name : metadata?.name === name;
  return {
    pod: { labels: pod.metadata.labels, spec: pod.spec },
    node: name === undefined ? undefined : objects.filter(isThere),
  };
}

/** A copy under another name cannot stand in for a pod that owns a claim or holds a nomination. */
function canBeCopied({ spec, status }: ApiPod): boolean {
  return !status?.nominatedNodeName && !spec.volumes?.some((volume) => volume.ephemeral);
}

async function compareFixes(
  check: FixCheck,
  trials: readonly { pod: ApiPod; former: Verdict; fix: Fix }[],
  seed: number,
  tally: Tally,
): Promise<void> {
  for (const { pod, former, fix } of trials) {
    const promised = [...former.feasibleNodes, ...fix.nodesGained].toSorted();
    const real = await check.nodesWith(pod, fix, promised).catch((error: unknown) => String(error));
    tally.count('fixes');
    if (!isDeepStrictEqual(real, promised))
      tally.disagree(seed, `a fix for ${podId(pod.metadata)}`, { fix, promised, real, spec: pod.spec });
  }
}

/** Holds `taintmap explain` against the real scheduler on one random cluster. */
export async function compareScheduling(seed: number, size: RoundSize, tally: Tally): Promise<void> {
  const objects = randomCluster(seed, size.pods) as KubeObject[];
  const cluster = await startCluster();
  const oracle = new Oracle(cluster);
  try {
    await fill(cluster, objects);
    const answers = new Map((await explain(cluster, seed)).map((each) => [podId(each), each]));
    if (seed % 2 === 0) await cluster.create(podsOfTemplates(objects));
    await oracle.start();
    const trials = [];
    for (const [id, { pod, ...real }] of await oracle.verdicts()) {
      const answer = answers.get(id);
      const ours = answer && { feasibleNodes: answer.feasibleNodes, message: answer.predictedMessage };
      tally.count('pods');
      if (answer?.kind === 'Deployment') tally.count('templates');
      for (const reason of real.message ? reasonsIn(real.message) : ['a node fits']) tally.count(reason);
      if (!isDeepStrictEqual(ours, real)) {
        tally.disagree(seed, id, {
          ours,
          real,
          ...smallCase(objects, pod, ours?.feasibleNodes ?? [], real.feasibleNodes),
        });
      } else if (canBeCopied(pod))
        trials.push(...(answer?.fixes ?? []).map((fix) => ({ pod, former: real, fix })));
    }
    await compareFixes(
      new FixCheck(cluster, oracle),
      new Random(seed).some(trials, size.fixes, size.fixes),
      seed,
      tally,
    );
  } finally {
    oracle.close();
    await cluster.stop();
  }
}
