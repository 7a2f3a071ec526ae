import { setTimeout } from 'node:timers/promises';
import type { Churn } from '../cluster/churn.ts';
import type { Shape } from '../cluster/nodes.ts';
import { launch, WARM_UP_MS, type Status } from '../dashboard.ts';
import type { Figure } from '../figure.ts';
import { percentile, timed } from '../statistics.ts';
import { targetsFor } from '../targets.ts';
import { impactQuestion, shortQuestions, timesWhile } from './questions.ts';

const PREVIEWS = 40;

/** Many different previews at once, on a server of its own. One that is turned away returns when it is told to. */
export async function* measureCrowd(kubeconfig: string, churn: Churn, shape: Shape): AsyncGenerator<Figure> {
  const dashboard = await launch(kubeconfig);
  await setTimeout(WARM_UP_MS);
  const status = await dashboard.ask<Status>('/status');
  const preview = await impactQuestion(dashboard, status, shape, true);
  const short = shortQuestions(dashboard, status, shape);
  const [allMs, times] = await churn.during(() => {
    const crowd = timed(() => Promise.all(Array.from({ length: PREVIEWS }, (_, round) => preview(round))));
    return Promise.all([crowd, timesWhile(crowd, short)]);
  });
  const { shortMs, crowdMiB } = targetsFor(shape);
  yield { name: `${PREVIEWS} previews at once, until the last answer`, value: allMs / 1000, unit: 's' };
  yield { name: 'Turned away with Retry-After', value: dashboard.refusals, unit: 'times' };
  const value = percentile(times, 0.95);
  yield { name: 'Short questions beside them, 95th percentile', value, unit: 'ms', atMost: shortMs };
  yield { name: 'Peak memory beside them', value: dashboard.memory('VmHWM'), unit: 'MiB', atMost: crowdMiB };
  await dashboard.stop();
}
