import type { Random } from '../../../base/random.ts';
import type { Strategy } from '../../../model/records.ts';
import { scaleTo } from './replica-set.ts';
import { isReady, scaled, type Moves, type Replica, type RolloutRules } from './rules.ts';

export interface Allowance {
  readonly maxSurge: number;
  readonly maxUnavailable: number;
}

/** Surge rounds up and unavailability down. Where both come to zero, one pod may be unavailable. */
export function deploymentAllowance(strategy: Strategy | undefined, replicas: number): Allowance {
  const { maxSurge: surge = '25%', maxUnavailable: unavailable = '25%' } = strategy?.rollingUpdate ?? {};
  const maxSurge = scaled(surge, replicas, Math.ceil);
  const maxUnavailable = scaled(unavailable, replicas, Math.floor) || Number(maxSurge === 0);
  return { maxSurge, maxUnavailable: Math.min(maxUnavailable, replicas) };
}

/** The `replicas` of the new ReplicaSet, and of the old ones together. */
interface Sizes {
  readonly updated: number;
  readonly old: number;
}

function nextSizes({ updated, old }: Sizes, ready: Sizes, wanted: number, allowance: Allowance): Sizes {
  const grown = Math.min(wanted, Math.max(updated, wanted + allowance.maxSurge - old));
  if (grown !== updated) return { updated: grown, old };
  const leastReady = wanted - allowance.maxUnavailable;
  // New pods that are not ready use up the allowance, so even an old pod that is Pending may have to stay.
  const spare = old + ready.updated - leastReady;
  if (spare <= 0) return { updated, old };
  const unready = Math.min(spare, Math.max(0, old - ready.old));
  return { updated, old: Math.max(0, old - unready - Math.max(0, ready.old + ready.updated - leastReady)) };
}

/** A new count reaches the ReplicaSets that have pods before the new template does. */
function firstSizes(own: Sizes, wanted: number, { maxSurge }: Allowance, isRescaled: boolean): Sizes {
  if (own.old === 0 || (own.updated === 0 && isRescaled))
    return { updated: own.updated, old: own.old && wanted };
  return { updated: own.updated, old: Math.min(own.old, Math.max(0, wanted + maxSurge - own.updated)) };
}

interface DeploymentFacts {
  readonly wanted: number;
  readonly strategy: Strategy | undefined;
  /** `replicas` differs from what the cluster has. */
  readonly isRescaled: boolean;
  readonly random: Random;
}

export function deploymentRules({ wanted, strategy, isRescaled, random }: DeploymentFacts): RolloutRules {
  const allowance = deploymentAllowance(strategy, wanted);
  let sizes: Sizes | undefined;
  const movesTo = (to: Sizes, all: readonly Replica[]): Moves => {
    const [updated, old] = [true, false].map((isUpdated) => {
      const own = all.filter((replica) => replica.isUpdated === isUpdated);
      return scaleTo(isUpdated ? to.updated : to.old, own, { all, isUpdated, random });
    }) as [Moves, Moves];
    return { create: [...updated.create, ...old.create], remove: [...updated.remove, ...old.remove] };
  };
  const count = (some: readonly Replica[]): Sizes => {
    const updated = some.filter(({ isUpdated }) => isUpdated).length;
    return { updated, old: some.length - updated };
  };
  return {
    wanted,
    isFinal: ({ isUpdated }) => isUpdated,
    sync(replicas) {
      const all = replicas.all();
      const own = count(all);
      if (strategy?.type === 'Recreate')
        return movesTo({ updated: own.old > 0 ? own.updated : wanted, old: 0 }, all);
      const ready = count(all.filter(isReady));
      sizes ??= firstSizes(own, wanted, allowance, isRescaled);
      // The controller syncs again at each change of a size, far sooner than a pod can start.
      for (let last: Sizes | undefined; last?.old !== sizes.old || last.updated !== sizes.updated;) {
        last = sizes;
        sizes = nextSizes(sizes, { ...ready, old: Math.min(ready.old, sizes.old) }, wanted, allowance);
      }
      return movesTo(sizes, all);
    },
  };
}
