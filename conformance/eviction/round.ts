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
  readonly metadata: {
    readonly name: string;
    readonly deletionTimestamp?: string;
    readonly deletionGracePeriodSeconds?: number;
  };
  readonly spec: { readonly nodeName: string; readonly tolerations: readonly object[] };
}

/** Long enough that every edit is made, and every timer that it starts has ended, well before. */
const EARLIER_SECONDS = 30;
const PODS_EACH = 40;
const PODS = '/api/v1/namespaces/default/pods';

/** In seconds since the epoch. With no kubelet a deleted pod stays, stamped with the end of its grace period. */
function deletedAt({ metadata }: SeenPod): number | undefined {
  const { deletionTimestamp, deletionGracePeriodSeconds = 0 } = metadata;
  return deletionTimestamp === undefined
    ? undefined
    : Date.parse(deletionTimestamp) / 1000 - deletionGracePeriodSeconds;
}

function predicted({ evictions, alreadyCounting }: Preview, name: string): string {
  const eviction = evictions.find((each) => each.name === name);
  if (eviction) return `deleted after ${eviction.afterSeconds} s`;
  return alreadyCounting.some((each) => each.name === name) ? 'keeps its deadline' : 'stays';
}

function observed(pod: SeenPod, started: number, edited: number): string {
  const deleted = deletedAt(pod);
  if (deleted === undefined) return 'stays';
  if (Math.abs(deleted - started - EARLIER_SECONDS) <= STEP_SECONDS / 2) return 'keeps its deadline';
  // The stamp is cut to whole seconds, and the controller can only be late.
  return `deleted after ${Math.floor((deleted - edited + 1.5) / STEP_SECONDS) * STEP_SECONDS} s`;
}

/** Starts the controller, and gives the time of its first eviction, when its timers have started. */
async function startEvicting(cluster: TestCluster): Promise<number> {
  await cluster.create([
    readyNode('canary', [{ key: 'canary', effect: 'NoExecute' }]),
    runningPod('canary', 'canary', []),
  ]);
  await cluster.startControllerManager();
  const started = await waitFor('the first eviction', async () =>
    deletedAt(await cluster.api.get<SeenPod>(`${PODS}/canary`)),
  );
  await setTimeout(1500);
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
      await cluster.kubectl(...command(each));
      edited.set(each.node, Date.now() / 1000);
    }
    if (Date.now() / 1000 + LONGEST_SECONDS + STEP_SECONDS / 2 > started + EARLIER_SECONDS) {
      throw new Error(
        'The edits took too long to tell new timers from earlier ones. Run this on a quieter machine.',
      );
    }
    await setTimeout((started + EARLIER_SECONDS + STEP_SECONDS / 2) * 1000 - Date.now());
    for (const pod of (await cluster.api.get<{ items: SeenPod[] }>(PODS)).items) {
      const { nodeName, tolerations } = pod.spec;
      const preview = previews.get(nodeName);
      if (!preview) continue;
      const [ours, real] = [
        predicted(preview, pod.metadata.name),
        observed(pod, started, edited.get(nodeName) ?? 0),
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
