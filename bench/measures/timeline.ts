import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Timeline } from '@taintmap/core/schemas';
import { HOUR, MINUTE, type NodeWrite } from '@taintmap/core/timeline';
import { stateFolder } from '@taintmap/sources';
import { TimelineFolder } from '@taintmap/sources/timeline';
import type { TestCluster } from '@taintmap/test-cluster';
import { nodeName, POOLS } from '../cluster/nodes.ts';
import { launch, type Dashboard, type Status } from '../dashboard.ts';
import type { Figure } from '../figure.ts';
import { median, repeated, timed } from '../statistics.ts';

const ROUNDS = 5;
const NODES = 5000;
/** As many as are kept: 20 for each node. */
const CHANGES = 100_000;
const WEEK_MS = 7 * 24 * HOUR;
const BATCH = 1000;

/** Each node gets a condition's or an autoscaler's taint and loses it, by turns. */
function churn(index: number, now: number): NodeWrite {
  const node = (Math.floor(index / 2) * 7) % NODES;
  const time = Math.round(now - WEEK_MS + (index * WEEK_MS) / CHANGES);
  const isAutoscaler = index % 4 < 2;
  const taint = isAutoscaler
    ? `DeletionCandidateOfClusterAutoscaler=${1_700_000_000 + Math.floor(index / 2)}:PreferNoSchedule`
    : 'node.kubernetes.io/not-ready:NoSchedule';
  const [before, after] = index % 2 === 0 ? ['', taint] : [taint, ''];
  const uid = `00000000-0000-4000-8000-${String(node).padStart(12, '0')}`;
  const manager = after ? (isAutoscaler ? 'cluster-autoscaler' : 'kube-controller-manager') : undefined;
  return {
    type: 'write',
    time,
    actor: 'routine',
    node: nodeName(node),
    uid,
    pool: `pool-${node % POOLS}`,
    version: index + 1,
    manager,
    before,
    after,
  };
}

async function openWeek(dashboard: Dashboard): Promise<Timeline> {
  const { id } = await dashboard.ask<Status>('/status');
  return dashboard.ask<Timeline>(`/sources/${id}/timeline?seconds=${WEEK_MS / 1000}`);
}

/** The peak is taken once the recorder has started. */
async function launchOnce(
  { kubeconfig }: TestCluster,
  record: boolean,
): Promise<{ ms: number; peakMiB: number; cluster: string }> {
  const start = performance.now();
  const dashboard = await launch(kubeconfig, record ? [] : ['--no-record']);
  const ms = performance.now() - start;
  const { id } = await dashboard.ask<Status>('/status');
  if (record) await dashboard.ask(`/sources/${id}/timeline`);
  const { cluster } = await dashboard.ask<Status>('/status');
  const peakMiB = dashboard.memory('VmHWM');
  await dashboard.stop();
  return { ms, peakMiB, cluster };
}

async function* measureWeek({ kubeconfig }: TestCluster, cluster: string): AsyncGenerator<Figure> {
  const folder = new TimelineFolder(join(stateFolder(), 'timeline'), cluster);
  const now = Date.now() - 2 * MINUTE;
  for (let start = 0; start < CHANGES; start += BATCH)
    await folder.append(Array.from({ length: BATCH }, (_, index) => churn(start + index, now)));
  const dashboard = await launch(kubeconfig);
  const firstMs = await timed(() => openWeek(dashboard));
  const { folded } = await openWeek(dashboard);
  const openMs = median(await repeated(ROUNDS, () => timed(() => openWeek(dashboard))));
  const peakMiB = dashboard.memory('VmHWM');
  await dashboard.stop();
  await rm(folder.path, { recursive: true });
  if (folded < CHANGES * 0.9) throw new Error(`The week has only ${folded} entries.`);
  yield { name: "A week of 5,000 nodes' churn", value: openMs, unit: 'ms', atMost: 1000 };
  yield { name: 'The same as soon as the server is ready, from disk', value: firstMs, unit: 'ms' };
  yield { name: 'Peak memory with that week', value: peakMiB, unit: 'MiB' };
}

/** Launches with and without recording take turns, so that a busy moment falls on both alike. */
export async function* measureTimeline(cluster: TestCluster): AsyncGenerator<Figure> {
  const rounds = await repeated(ROUNDS, async () => ({
    off: await launchOnce(cluster, false),
    on: await launchOnce(cluster, true),
  }));
  const ratio = (field: 'ms' | 'peakMiB'): number =>
    median(rounds.map(({ on }) => on[field])) / median(rounds.map(({ off }) => off[field]));
  yield { name: 'Launch with recording against without', value: ratio('ms'), unit: 'times', atMost: 1.05 };
  yield {
    name: 'Peak memory with recording against without',
    value: ratio('peakMiB'),
    unit: 'times',
    atMost: 1.05,
  };
  yield* measureWeek(cluster, rounds[0]?.on.cluster ?? '');
}
