import { conditionOf } from '../../../model/records.ts';
import { aboutTaints, type PlanFacts, type Warning } from './warning.ts';

/** The controllers test only the key, whatever the value and the effect. */
export function forceDetach({ changes }: PlanFacts): Warning[] {
  return aboutTaints('force-detach', changes, ({ action, taint }, node) => {
    if (action !== 'add' || taint.key !== 'node.kubernetes.io/out-of-service') return undefined;
    const isAlive = conditionOf(node, 'Ready')?.status === 'True';
    return `detaches volumes by force, which can corrupt them if the machine still runs. Add it only when the machine is certainly off.${isAlive ? ' It still reports Ready.' : ''}`;
  });
}
