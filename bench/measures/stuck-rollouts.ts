import { setTimeout } from 'node:timers/promises';
import type { TestCluster } from '@taintmap/test-cluster';
import type { Churn } from '../cluster/churn.ts';
import { store } from '../cluster/etcd.ts';
import type { Shape } from '../cluster/nodes.ts';
import { stuckRollout, workloadAt, workloadCount } from '../cluster/objects.ts';
import type { Dashboard, Status } from '../dashboard.ts';
import type { Figure } from '../figure.ts';
import { median, percentile } from '../statistics.ts';
import { targetsFor } from '../targets.ts';
import { SHORT_ROUNDS, timesOf } from './questions.ts';

/** For the watch to bring the new objects. */
const ARRIVAL_MS = 2000;

interface Answer {
  readonly fixes: readonly { readonly rollout?: object }[];
}

/** The costliest ordinary explanation: that of a pod whose rollout is stuck on its template. */
export async function* measureStuckRollouts(
  dashboard: Dashboard,
  cluster: TestCluster,
  churn: Churn,
  shape: Shape,
): AsyncGenerator<Figure> {
  const { id } = await dashboard.ask<Status>('/status');
  const rollouts = Array.from({ length: workloadCount(shape) }, (_, index) => workloadAt(index))
    .filter(({ hasPending }) => !hasPending)
    .slice(-SHORT_ROUNDS)
    .map((workload) => stuckRollout(workload, shape));
  for (const { deployment, replicaSet, pod } of rollouts) await store(cluster, [deployment, replicaSet, pod]);
  await setTimeout(ARRIVAL_MS);
  let played = 0;
  const explain = async (round: number): Promise<void> => {
    const { namespace, name } = rollouts[round]?.pod.metadata ?? {};
    const { fixes } = await dashboard.ask<Answer>(`/sources/${id}/explain`, { kind: 'Pod', namespace, name });
    played += fixes.filter(({ rollout }) => rollout).length;
  };
  const times = await churn.during(() => timesOf(rollouts.length, explain));
  for (const { formerDeployment, replicaSet, pod } of rollouts)
    await store(cluster, [formerDeployment], [replicaSet, pod]);
  if (played === 0) throw new Error('No fix of a stuck rollout was played, so the times would mislead.');

  const name = "A stuck rollout's explanation";
  const atMost = targetsFor(shape).explanationMs;
  yield { name: `${name}, median`, value: median(times), unit: 'ms' };
  yield { name: `${name}, 95th percentile`, value: percentile(times, 0.95), unit: 'ms', atMost };
  yield { name: 'Played fixes in it, the mean', value: played / times.length, unit: 'fixes' };
}
