import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { startCluster, waitFor, type TestCluster } from '@taintmap/test-cluster';
import { standInForKubelets } from '../../scripts/sandbox/kubelets.ts';
import { askTaintmap } from '../product.ts';
import type { Tally } from '../tally.ts';
import { PRIORITY_CLASSES, randomGroups, type Group } from './cases.ts';

interface Preview {
  readonly stranded: readonly { readonly name: string }[];
  readonly atRisk: readonly { readonly name: string }[];
  readonly budgets?: readonly { readonly outcome: string }[];
}

interface SeenPod {
  readonly metadata: {
    readonly name: string;
    readonly namespace: string;
    readonly labels: { readonly app: string };
    readonly ownerReferences?: unknown;
  };
  readonly spec: { readonly nodeName?: string };
}

const CONTROLLERS = ['taint-eviction', 'node-lifecycle', 'replicaset', 'disruption'].map(
  (name) => `${name}-controller`,
);
const TAINT = 'retired:NoExecute';
/** Longer than the scheduler's longest backoff, and than the pause between two tries of a drain. */
const QUIET_SECONDS = 12;
const DRAIN_SECONDS = 30;

async function listPods({ api }: TestCluster): Promise<SeenPod[]> {
  return (await api.get<{ items: SeenPod[] }>('/api/v1/pods')).items;
}

async function podsOnceSettled(cluster: TestCluster): Promise<SeenPod[]> {
  let last = '';
  for (let quiet = 0; ; await setTimeout(QUIET_SECONDS * 250)) {
    const pods = await listPods(cluster);
    const state = pods.map(({ metadata, spec }) => `${metadata.name} ${spec.nodeName}`).join();
    quiet = state === last ? quiet + 1 : 0;
    if (quiet === 4) return pods;
    last = state;
  }
}

async function fill(cluster: TestCluster, groups: readonly Group[]): Promise<void> {
  await cluster.create(PRIORITY_CLASSES);
  await cluster.create(groups.flatMap(({ objects }) => objects));
  await Promise.all([cluster.startScheduler(), cluster.startControllerManager({ controllers: CONTROLLERS })]);
  await waitFor('the controllers to catch up', async () => {
    const { items } = await cluster.api.get<{ items: { status: { observedGeneration?: number } }[] }>(
      '/apis/policy/v1/poddisruptionbudgets',
    );
    const pods = await listPods(cluster);
    return (
      pods.every(({ metadata }) => metadata.ownerReferences) &&
      items.every(({ status }) => status.observedGeneration)
    );
  });
  // A budget's first status may be from before its pods were adopted.
  await setTimeout(2000);
}

function preview({ action, targets }: Group, dump: string): Promise<Preview> {
  const command =
    action === 'taint' ? ['taint', 'nodes', ...targets, TAINT, '--dry-run'] : ['what-if', action, ...targets];
  return askTaintmap(...command, '-f', dump);
}

/** Whether it ran to its end. The pods of a deleted node go as the garbage collector would take them, only sooner. */
async function act(cluster: TestCluster, { action, targets, namespace }: Group): Promise<boolean> {
  if (action === 'taint') await cluster.kubectl('taint', 'nodes', ...targets, TAINT);
  if (action === 'lose') {
    await cluster.kubectl('delete', 'nodes', ...targets);
    const lost = (await listPods(cluster)).filter(({ spec }) => targets.includes(spec.nodeName ?? ''));
    await Promise.all(
      lost.map(({ metadata }) =>
        cluster.api.delete(`/api/v1/namespaces/${namespace}/pods/${metadata.name}`, 0),
      ),
    );
  }
  if (action !== 'drain') return true;
  // kubectl empties one node after another, so each gets a drain of its own.
  await cluster.kubectl('cordon', ...targets);
  const drains = await Promise.allSettled(
    targets.map((name) => cluster.kubectl('drain', name, `--timeout=${DRAIN_SECONDS}s`)),
  );
  return drains.every(({ status }) => status === 'fulfilled');
}

function predicted({ stranded, atRisk }: Preview, workload: string): string {
  if (stranded.some(({ name }) => name === workload)) return 'short';
  return atRisk.some(({ name }) => name === workload) ? 'at risk' : 'whole';
}

/** Holds the preview of a taint, a drain or a loss against where the real scheduler and controllers end up. */
export async function compareOutcomes(seed: number, count: number, tally: Tally): Promise<void> {
  const groups = randomGroups(seed, count);
  const cluster = await startCluster();
  const stopKubelets = standInForKubelets(cluster.api);
  try {
    await fill(cluster, groups);
    const dump = join(cluster.folder, 'cluster.json');
    writeFileSync(dump, await cluster.kubectl('get', 'nodes,pods,rs,pdb,pc,svc', '-A', '-o', 'json'));
    const previews: Preview[] = [];
    for (const group of groups) previews.push(await preview(group, dump));
    const finished = await Promise.all(groups.map((group) => act(cluster, group)));
    const pods = await podsOnceSettled(cluster);
    for (const [index, { namespace, action, replicas }] of groups.entries()) {
      const answer = previews[index] as Preview;
      const bound = pods.filter(({ metadata, spec }) => metadata.namespace === namespace && spec.nodeName);
      for (const [name, wanted] of replicas) {
        const ours = predicted(answer, name);
        const real =
          bound.filter(({ metadata }) => metadata.labels.app === name).length < wanted ? 'short' : 'whole';
        tally.count('workloads');
        tally.count(`called ${ours}, and ${real}`);
        if (ours !== real && ours !== 'at risk')
          tally.disagree(seed, `${namespace}/${name}`, { action, ours, real });
      }
      if (action !== 'drain') continue;
      const finishes = !answer.budgets?.some(({ outcome }) => outcome === 'blocks');
      tally.count(finished[index] ? 'drains that finish' : 'drains that are blocked');
      if (finishes !== finished[index] && answer.atRisk.length === 0)
        tally.disagree(seed, `the drain of ${namespace}`, { ours: finishes, real: finished[index] });
    }
  } finally {
    await stopKubelets();
    await cluster.stop();
  }
}
