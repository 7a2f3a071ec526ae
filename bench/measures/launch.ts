import { join } from 'node:path';
import { findBinaries, type TestCluster } from '@taintmap/test-cluster';
import type { Shape } from '../cluster/nodes.ts';
import { launch, type Status } from '../dashboard.ts';
import type { Figure } from '../figure.ts';
import { costOf } from '../processes.ts';
import { median, repeated } from '../statistics.ts';
import { targetsFor } from '../targets.ts';
import { measureFloor } from './floor.ts';

const ROUNDS = 5;
/** On a larger cluster kubectl's listing takes the API server down. */
const KUBECTL_PODS = 30_000;

async function launchOnce(cluster: TestCluster, shape: Shape): Promise<{ ms: number; peakMiB: number }> {
  const start = performance.now();
  const dashboard = await launch(cluster.kubeconfig);
  const ms = performance.now() - start;
  const { counts } = await dashboard.ask<Status>('/status');
  const peakMiB = dashboard.memory('VmHWM');
  await dashboard.stop();
  if (counts.pods !== shape.pods) throw new Error(`taintmap was ready with ${counts.pods} pods.`);
  return { ms, peakMiB };
}

async function* compareKubectl(cluster: TestCluster, launchMs: number): AsyncGenerator<Figure> {
  const own = [`--kubeconfig=${cluster.kubeconfig}`, `--cache-dir=${join(cluster.folder, 'kubectl-cache')}`];
  const program = join(findBinaries() ?? '', 'kubectl');
  const { milliseconds, peakMiB } = await costOf(program, [...own, 'get', 'nodes,pods', '-A']);
  yield { name: 'kubectl get nodes,pods -A', value: milliseconds / 1000, unit: 's' };
  yield { name: "kubectl's peak memory", value: peakMiB, unit: 'MiB' };
  yield {
    name: 'kubectl against launch to ready',
    value: milliseconds / launchMs,
    unit: 'times',
    atLeast: 10,
  };
}

/** The floor and the launch take turns, so that a busy moment falls on both alike. */
export async function* measureLaunch(cluster: TestCluster, shape: Shape): AsyncGenerator<Figure> {
  await measureFloor(cluster);
  const rounds = await repeated(ROUNDS, async () => ({
    floorMs: await measureFloor(cluster),
    ...(await launchOnce(cluster, shape)),
  }));
  const floorMs = median(rounds.map((round) => round.floorMs));
  const launchMs = median(rounds.map((round) => round.ms));
  const { launchOverFloor, readyMiB } = targetsFor(shape);
  yield { name: 'The floor', value: floorMs / 1000, unit: 's' };
  const fastestMs = Math.min(...rounds.map((round) => round.floorMs));
  yield { name: 'The floor at its fastest', value: fastestMs / 1000, unit: 's' };
  yield { name: 'Launch to ready', value: launchMs / 1000, unit: 's' };
  yield {
    name: 'Launch against the floor',
    value: launchMs / floorMs,
    unit: 'times',
    atMost: launchOverFloor,
  };
  const peak = Math.max(...rounds.map((round) => round.peakMiB));
  yield { name: 'Peak memory until ready', value: peak, unit: 'MiB', atMost: readyMiB };
  if (shape.pods === KUBECTL_PODS) yield* compareKubectl(cluster, launchMs);
}
