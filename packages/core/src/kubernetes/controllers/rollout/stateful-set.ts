import type { Controller } from '../../../model/records.ts';
import { isReady, NO_MOVES, type Order, type RolloutRules } from './rules.ts';

/** `isNew`: the cluster has no earlier revision, so a partition holds nothing back. */
export function statefulSetRules(
  { replicas: wanted = 1, rollout }: Controller,
  isNew: boolean,
): RolloutRules {
  const { strategy, podManagementPolicy, ordinals: { start = 0 } = {} } = rollout;
  const isRolling = strategy?.type !== 'OnDelete';
  const isOrdered = podManagementPolicy !== 'Parallel';
  const firstUpdated = start + (isRolling && !isNew ? (strategy?.rollingUpdate?.partition ?? 0) : 0);
  const ordinals = Array.from({ length: wanted }, (_, index) => start + index);
  const isWanted = ({ slot }: Order): boolean => Number(slot) >= start && Number(slot) < start + wanted;
  return {
    wanted,
    isFinal: (replica) =>
      isWanted(replica) && (replica.isUpdated || !isRolling || Number(replica.slot) < firstUpdated),
    sync(replicas) {
      const create: Order[] = [];
      for (const slot of ordinals) {
        const [replica] = replicas.at(slot);
        if (!replica) create.push({ slot, isUpdated: slot >= firstUpdated });
        // In order, nothing happens past a pod that is not ready, even if its template has been mended since.
        if (isOrdered && !(replica && isReady(replica))) return { create, remove: [] };
      }
      const condemned = replicas.all().filter((replica) => !isWanted(replica));
      if (create.length + condemned.length > 0) return { create, remove: condemned };
      for (const slot of isRolling ? ordinals.filter((each) => each >= firstUpdated).toReversed() : []) {
        const [replica] = replicas.at(slot);
        if (replica && !replica.isUpdated) return { create, remove: [replica] };
        if (replica && !isReady(replica)) break;
      }
      return NO_MOVES;
    },
  };
}
