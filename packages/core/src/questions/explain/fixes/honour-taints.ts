import type { SpreadCounts } from '../../../kubernetes/scheduler/index.ts';
import { RANK, type Remedy } from './remedy.ts';

/** By default a spread counts nodes whose taints the pod does not tolerate. */
export function honourTaints({ index, constraint }: SpreadCounts): Remedy | undefined {
  const { topologyKey, nodeTaintsPolicy } = constraint;
  if (nodeTaintsPolicy === 'Honor') return undefined;
  const path = ['topologySpreadConstraints', index];
  return {
    summary: `set nodeTaintsPolicy: Honor on the spread over ${topologyKey}`,
    rank: RANK.honourTaints,
    costs: ['Nodes that the pod does not tolerate no longer count, so pods may gather in fewer domains.'],
    edit: ({ topologySpreadConstraints: written }) =>
      written?.[index]?.topologyKey === topologyKey
        ? [
            { op: 'test', path: [...path, 'topologyKey'], value: topologyKey },
            { op: 'add', path: [...path, 'nodeTaintsPolicy'], value: 'Honor' },
          ]
        : undefined,
  };
}
