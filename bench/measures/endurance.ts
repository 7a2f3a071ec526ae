import { setTimeout } from 'node:timers/promises';
import type { Churn } from '../cluster/churn.ts';
import type { Shape } from '../cluster/nodes.ts';
import type { Dashboard, Status } from '../dashboard.ts';
import type { Figure } from '../figure.ts';
import { median } from '../statistics.ts';
import { shortQuestions } from './questions.ts';

const PARTS = 5;

/** Resident memory through a long churn, with a tab's worth of questions. The first fifth is warm-up. */
export async function* measureEndurance(
  dashboard: Dashboard,
  churn: Churn,
  shape: Shape,
  minutes: number,
): AsyncGenerator<Figure> {
  const asks = Object.values(shortQuestions(dashboard, await dashboard.ask<Status>('/status'), shape));
  const medians: number[] = [];
  let round = 0;
  for (let part = 1; part <= PARTS; part++) {
    const end = performance.now() + (minutes * 60_000) / PARTS;
    const sizes: number[] = [];
    await churn.during(async () => {
      while (performance.now() < end) {
        for (const ask of asks) await ask(round++);
        sizes.push(dashboard.memory('VmRSS'));
        await setTimeout(500);
      }
    });
    medians.push(median(sizes));
    yield {
      name: `Median memory in part ${part} of ${minutes} minutes of churn`,
      value: median(sizes),
      unit: 'MiB',
    };
  }
  const growth = (medians.at(-1) ?? NaN) / (medians[1] ?? NaN);
  yield { name: 'The last part against the second', value: growth, unit: 'times', atMost: 1.1 };
}
