import type { Pod } from '../../model/records.ts';
import type { EvictedWorkload } from '../../reports/schemas/impact.ts';
import type { Simulation } from '../../simulation/simulate.ts';
import { waitsForPool, type Unplaced } from '../../simulation/unplaced.ts';

export type Fate = keyof EvictedWorkload['fates'];

/** What becomes of a deleted pod's replacement, in the run that is shown. */
export interface PodOutcome {
  readonly fate: Fate;
  readonly to?: string;
  readonly unplaced?: Unplaced;
}

export function podOutcomesOf({ outcome, short, runs }: Simulation): (deleted: Pod) => PodOutcome {
  const byPod = new Map<Pod, PodOutcome>();
  for (const loss of short.values()) {
    const fate = loss.runs < runs ? 'at-risk' : 'stranded';
    for (const unplaced of loss.items)
      byPod.set(unplaced.pod, { fate: waitsForPool(unplaced) ? 'waits-for-pool' : fate, unplaced });
  }
  return (deleted) => {
    const replica = outcome.replicas.get(deleted);
    switch (replica?.state) {
      case undefined:
        return { fate: 'unknown' };
      case 'gone':
        return { fate: 'not-recreated' };
      case 'returns':
        return { fate: 'returns' };
      case 'placed':
        return { fate: 'placed', to: replica.pod.nodeName };
      case 'unplaced':
        return byPod.get(replica.pod) ?? { fate: 'stranded' };
    }
  };
}

export function countFates(outcomes: readonly PodOutcome[]): Record<Fate, number> {
  const fates = {
    placed: 0,
    'waits-for-pool': 0,
    stranded: 0,
    'at-risk': 0,
    'not-recreated': 0,
    returns: 0,
    unknown: 0,
  };
  for (const { fate } of outcomes) fates[fate]++;
  return fates;
}
