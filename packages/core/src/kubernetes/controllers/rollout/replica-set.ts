import { shuffled, type Random } from '../../../base/random.ts';
import { isReady, type Moves, type Replica, type RolloutRules } from './rules.ts';

/**
 * What a ReplicaSet does to have `size` pods. It deletes those with no node first, then the unready ones, then those
 * that share a node with most of the workload's pods. Age decides the rest, which is as good as chance.
 */
export function scaleTo(size: number, own: readonly Replica[], { all, isUpdated, random }: Siblings): Moves {
  if (own.length <= size)
    return {
      create: Array.from({ length: size - own.length }, () => ({ isUpdated, slot: undefined })),
      remove: [],
    };
  const crowds = new Map<string | undefined, number>();
  for (const { pod } of all) crowds.set(pod.nodeName, (crowds.get(pod.nodeName) ?? 0) + 1);
  const health = (replica: Replica): number =>
    Number(replica.pod.nodeName !== undefined) + Number(isReady(replica));
  const crowd = ({ pod }: Replica): number => crowds.get(pod.nodeName) ?? 0;
  const ranked = shuffled(own, random).toSorted((a, b) => health(a) - health(b) || crowd(b) - crowd(a));
  return { create: [], remove: ranked.slice(0, own.length - size) };
}

interface Siblings {
  /** Of every revision. */
  readonly all: readonly Replica[];
  /** Of the pods that are made. */
  readonly isUpdated: boolean;
  readonly random: Random;
}

/** For a controller that keeps a number of pods and never replaces one for a new template. */
export function scalingRules(wanted: number, isUpdated: boolean, random: Random): RolloutRules {
  return {
    wanted,
    sync: (replicas) => scaleTo(wanted, replicas.all(), { all: replicas.all(), isUpdated, random }),
    isFinal: () => true,
  };
}
