import { answer } from '@taintmap/core';
import { GROWTH_CASES, viewOf, type GrowthCase } from '../cluster/growth-cases.ts';
import type { Figure } from '../figure.ts';
import { median, repeated, timed } from '../statistics.ts';
import { MOST_GROWTH } from '../targets.ts';

const ROUNDS = 3;

/** On a cluster of its own, so that nothing is remembered from another round. */
function timeOf({ at }: GrowthCase, size: number): Promise<number> {
  const { objects, ask } = at(size);
  const view = viewOf(objects);
  return timed(async () => answer(ask(view)));
}

/** In this process, with no control plane. The sizes take turns, so that neither has its code compiled sooner. */
export async function* measureGrowth(): AsyncGenerator<Figure> {
  for (const each of GROWTH_CASES) {
    const { name, size } = each;
    const rounds = await repeated(ROUNDS, async () => ({
      large: await timeOf(each, 10 * size),
      small: await timeOf(each, size),
    }));
    const value = median(rounds.map(({ large }) => large));
    const growth = value / median(rounds.map(({ small }) => small));
    yield { name: `${name}, at ${10 * size}`, value, unit: 'ms' };
    yield { name: `The same against ${size}`, value: growth, unit: 'times', atMost: MOST_GROWTH };
  }
}
