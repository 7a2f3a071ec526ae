import { setTimeout } from 'node:timers/promises';
import { startCluster, waitFor, type TestCluster } from '@taintmap/test-cluster';
import { askTaintmap } from '../product.ts';
import type { Tally } from '../tally.ts';
import { LONGEST_SECONDS, randomCases, readyNode, runningPod, STEP_SECONDS, type NodeCase } from './cases.ts';

interface Preview {
  readonly evictions: readonly { readonly name: string; readonly afterSeconds: number }[];
  readonly alreadyCounting: readonly { readonly name: string }[];
}

interface SeenPod {
  readonly metadata: { readonly name: string; readonly deletionTimestamp?: string };
  readonly spec: { readonly nodeName: string; readonly tolerations: readonly object[] };
}

/** Long enough that every edit is made, and every timer that it starts has ended, well before. */
const EARLIER_SECONDS = 45;
const PODS_EACH = 40;
const PODS = '/api/v1/namespaces/default/pods';

/**
 * By pod, when the controller set about deleting it, in seconds since the epoch. The pod's own stamp comes
 * later on a busy machine, since hundreds of deletions queue at the API server.
 */
function deletionTimes(cluster: TestCluster): Map<string, number> {
  const lines = cluster.log('kube-controller-manager').split('\n').slice(0, -1);
  const entries = lines
    .filter((line) => line.includes('"Deleting pod"'))
    .map((line) => JSON.parse(line) as { ts: number; pod: { name: string } });
  return new Map(entries.toReversed().map(({ ts, pod }) => [pod.name, ts / 1000]));
}

/** With no kubelet a deleted pod stays, with a `deletionTimestamp`. */
function podsOnceDeleted(cluster: TestCluster): Promise<{ pods: SeenPod[]; times: Map<string, number> }> {
  return waitFor('the deleted pods to be those that the controller named', async () => {
    const { items: pods } = await cluster.api.get<{ items: SeenPod[] }>(PODS);
    const times = deletionTimes(cluster);
    const agree = pods.every(({ metadata }) => times.has(metadata.name) === 'deletionTimestamp' in metadata);
    return agree ? { pods, times } : undefined;
  });
}

function predicted({ evictions, alreadyCounting }: Preview, name: string): string {
  const eviction = evictions.find((each) => each.name === name);
  if (eviction) return `deleted after ${eviction.afterSeconds} s`;
  return alreadyCounting.some((each) => each.name === name) ? 'keeps its deadline' : 'stays';
}

function observed(deleted: number | undefined, started: number, edited: number): string {
  if (deleted === undefined) return 'stays';
  if (Math.abs(deleted - started - EARLIER_SECONDS) <= STEP_SECONDS / 2) return 'keeps its deadline';
  // The controller can only be late.
  return `deleted after ${Math.floor((deleted - edited) / STEP_SECONDS) * STEP_SECONDS} s`;
}

/** Starts the controller, and gives the time of its first eviction, when its timers have started. */
async function startEvicting(cluster: TestCluster): Promise<number> {
  await cluster.create([
    readyNode('canary', [{ key: 'canary', effect: 'NoExecute' }]),
    runningPod('canary', 'canary', []),
  ]);
  await cluster.startControllerManager({ flags: ['--logging-format=json', '--log-flush-frequency=200ms'] });
  const started = await waitFor('the first eviction', () => deletionTimes(cluster).get('canary'));
  // A timer that an edit had restarted would then be seen to end too late.
  await setTimeout((started + STEP_SECONDS) * 1000 - Date.now());
  return started;
}

/** Holds `taintmap taint --dry-run` against what kubectl and the real eviction controller then do. */
export async function compareEviction(seed: number, nodes: number, tally: Tally): Promise<void> {
  const cases = randomCases(seed, nodes, PODS_EACH, EARLIER_SECONDS);
  const cluster = await startCluster();
  try {
    await cluster.create(cases.flatMap(({ objects }) => objects));
    const command = ({ node, specs }: NodeCase): string[] => [
      'taint',
      'nodes',
      node,
      ...specs,
      '--overwrite',
    ];
    const previews = new Map<string, Preview>();
    for (const each of cases) {
      previews.set(
        each.node,
        await askTaintmap(...command(each), '--dry-run', '--kubeconfig', cluster.kubeconfig),
      );
    }
    const started = await startEvicting(cluster);
    const edited = new Map<string, number>();
    for (const each of cases) {
      edited.set(each.node, Date.now() / 1000);
      await cluster.kubectl(...command(each));
    }
    if (Date.now() / 1000 + LONGEST_SECONDS + STEP_SECONDS / 2 > started + EARLIER_SECONDS) {
      throw new Error(
        'The edits took too long to tell new timers from earlier ones. Run this on a quieter machine.',
      );
    }
    await setTimeout((started + EARLIER_SECONDS + STEP_SECONDS / 2) * 1000 - Date.now());
    const { pods, times } = await podsOnceDeleted(cluster);
    for (const pod of pods) {
      const { nodeName, tolerations } = pod.spec;
      const preview = previews.get(nodeName);
      if (!preview) continue;
      const [ours, real] = [
        predicted(preview, pod.metadata.name),
        observed(times.get(pod.metadata.name), started, edited.get(nodeName) ?? 0),
      ];
      tally.count('pods');
      tally.count(real);
      const edit = cases.find(({ node }) => node === nodeName)?.specs;
      if (ours !== real) tally.disagree(seed, pod.metadata.name, { ours, real, edit, tolerations });
    }
  } finally {
    await cluster.stop();
  }
}
