import type { View } from '../../cluster/view.ts';
import { neededFeatures } from '../../kubernetes/scheduler/plugins/node-declared-features.ts';
import { changedNode } from '../../model/layout.ts';
import type { Pod } from '../../model/records.ts';
import { poolOf } from '../pools/pools.ts';
import type { PoolVerdict, Supply } from './verdict.ts';

/** No pool says what its kubelets will declare, so only its nodes of today can show that a new one would do. */
export function withFeatures(view: View, pod: Pod, verdict: PoolVerdict): PoolVerdict {
  const needed = neededFeatures(view, pod).map(({ feature }) => feature);
  const { status, name, supply } = verdict;
  if (needed.length === 0 || status !== 'possible') return verdict;
  const declaredFeatures = view.nodes.find(
    (node) =>
      needed.every((each) => node.declaredFeatures?.includes(each)) && poolOf(view, node)?.name === name,
  )?.declaredFeatures;
  if (!declaredFeatures) {
    const reasons = [`none of its nodes declares ${needed.join(' and ')}`];
    return { ...verdict, status: 'unknown', reasons, supply: undefined };
  }
  const declaring = ({ models, ...rest }: Supply): Supply => ({
    ...rest,
    models: models.map(({ node, capacity }) => ({ node: changedNode(node, { declaredFeatures }), capacity })),
  });
  return { ...verdict, supply: supply && (() => declaring(supply())) };
}
